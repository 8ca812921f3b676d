import { element, setText } from "../dom";
import type { App, Request } from "../state";

const readingMs = 6000;
let fading: number | undefined;

/** Sends a request that has no form of its own to show a refusal in. Resolves to whether it was done. */
export async function attempt(app: App, request: Request): Promise<boolean> {
  const toast = element("toast", HTMLElement);
  const refusal = await app.send(request);
  setText(toast, refusal);
  clearTimeout(fading);
  fading = setTimeout(() => setText(toast, ""), readingMs);
  return !refusal;
}
