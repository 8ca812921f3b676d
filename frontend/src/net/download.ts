import type { App } from "../state";

/** Safari reads a download's address only after it has asked the user. */
const downloadMs = 60_000;

/** Saves what a route answers, and resolves to the file's name. A plain link could not carry the token. */
export async function download(app: App, route: string, fallbackName: string, init?: RequestInit): Promise<string> {
  const response = await app.call(route, init);
  const link = document.createElement("a");
  link.download = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? fallbackName;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMs);
  return link.download;
}
