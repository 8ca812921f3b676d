// Each tab keeps the link that it was opened by. For new tabs, the browser keeps the one that may do most.
import { type Role, roles } from "../roles";
import { recall, remember } from "../storage";

/** Reports the token now, and again whenever a new link is opened in this tab. */
export function watchToken(use: (token: string | null) => void): void {
  use(takeFromAddress() || recall("token", "tab") || browserToken() || null);
  addEventListener("hashchange", () => {
    const token = takeFromAddress();
    if (token) use(token);
  });
}

export function tokenIn(fragment: string): string | null {
  return new URLSearchParams(fragment.slice(1)).get("token");
}

/** The token leaves the address bar, so that it is not bookmarked or shared by accident. */
function takeFromAddress(): string | null {
  const token = tokenIn(location.hash);
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

export function browserToken(): string {
  return recall("token");
}

export function keepForTab(token: string): void {
  remember("token", token, "tab");
}

/** Call it once koi has accepted the token. One that was stored with no role is the owner's. */
export function keepForBrowser(token: string, role: Role): void {
  const kept = (recall("role") || "owner") as Role;
  if (browserToken() && roles.indexOf(role) > roles.indexOf(kept)) return;
  remember("token", token);
  remember("role", role);
}

export function dropRefused(token: string): void {
  if (token === browserToken()) remember("token", "");
}
