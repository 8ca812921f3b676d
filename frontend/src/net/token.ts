import { recall, remember } from "../storage";

/** Reports the token now, and again whenever a new link is opened in this tab. */
export function watchToken(use: (token: string | null) => void): void {
  use(takeFromAddress() ?? recall("token"));
  addEventListener("hashchange", () => {
    const token = takeFromAddress();
    if (token) use(token);
  });
}

/** The token leaves the address bar, so that it is not bookmarked or shared by accident. */
function takeFromAddress(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return null;
  history.replaceState(null, "", location.pathname + location.search);
  remember("token", token);
  return token;
}
