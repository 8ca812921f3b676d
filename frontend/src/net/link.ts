import type { Answer, App, Request, State } from "../state";
import { sentence } from "../words";
import { call, Refusal } from "./http";
import { notConnected, openSession, type Session } from "./session";
import { dropRefused, keepForBrowser, keepForTab } from "./token";

const firstRetryMs = 250;
/** A restarted koi is found within this time, however long it was away. */
const longestRetryMs = 4000;

/** An answer on a LAN takes a few milliseconds. After this, HALT is sent over HTTP as well. */
const haltFallbackMs = 10;
const haltPatienceMs = 2000;

/** What one link has shown must not be left for the next. */
const forgotten: Partial<State> = { refusal: "", snapshot: null, draft: null, scoring: null, links: [] };

/** Link keeps one session open for as long as it has a token that koi accepts. */
export type Link = Pick<App, "ask" | "send" | "call" | "halt" | "useToken">;

export function openLink(update: (change: Partial<State>) => void): Link {
  let token: string | null = null;
  let session: Session | null = null;
  let retry: number | undefined;
  let failures = 0;

  function hangUp(change: Partial<State>): void {
    clearTimeout(retry);
    session?.close();
    session = null;
    update({ stream: null, flowing: false, ...change });
  }

  function dial(): void {
    if (session || !token) return;
    clearTimeout(retry);
    const bearing = token;
    let joined = false;
    session = openSession(token, {
      stream: (stream) => update({ stream }),
      flow: (flowing) => update({ flowing }),
      snapshot(snapshot) {
        failures = 0;
        if (!joined) keepForBrowser(bearing, snapshot.role);
        joined = true;
        update({ connection: "online", refusal: "", snapshot, snapshotAt: performance.now() });
      },
      lost,
    });
  }

  function lost(cause: unknown): void {
    if (cause instanceof Refusal && cause.status === 401) {
      dropRefused(token ?? "");
      token = null;
      hangUp({ connection: "refused", ...forgotten });
      return;
    }
    hangUp({ connection: "reconnecting", refusal: cause instanceof Refusal ? sentence(cause.message) : "" });
    retry = setTimeout(dial, Math.min(firstRetryMs * 2 ** failures++, longestRetryMs));
  }

  function useToken(next: string | null): void {
    token = next;
    failures = 0;
    if (token) keepForTab(token);
    hangUp({ connection: token ? "connecting" : "locked", ...forgotten });
    dial();
  }

  async function ask(request: Request): Promise<Answer> {
    const answer = session ? await session.ask(request) : notConnected;
    return { ...answer, refusal: sentence(answer.refusal) };
  }

  function halt(): Promise<boolean> {
    return new Promise((resolve) => {
      const post = () =>
        call(token ?? "", "halt", { method: "POST" }).then(
          () => resolve(true),
          () => {},
        );
      const fallback = setTimeout(post, session ? haltFallbackMs : 0);
      setTimeout(() => resolve(false), haltPatienceMs);
      void session?.halt().then(() => {
        clearTimeout(fallback);
        resolve(true);
      });
    });
  }

  addEventListener("pagehide", () => token && hangUp({ connection: "reconnecting" }));
  addEventListener("pageshow", dial);
  addEventListener("online", dial);
  document.addEventListener("visibilitychange", () => document.hidden || dial());

  return {
    useToken,
    ask,
    halt,
    send: async (request) => (await ask(request)).refusal,
    call: (route, init) => call(token ?? "", route, init),
  };
}
