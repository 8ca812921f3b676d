import { sentence } from "../describe";
import type { Answer, App, Request, State } from "../state";
import { call, Refusal } from "./http";
import { notConnected, openSession, type Session } from "./session";

const firstRetryMs = 250;
/** A restarted koi is found within this time, however long it was away. */
const longestRetryMs = 4000;

/** Link keeps one session open for as long as it has a token that koi accepts. */
export interface Link extends Pick<App, "ask" | "send" | "call"> {
  useToken(token: string | null): void;
}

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
    session = openSession(token, {
      stream: (stream) => update({ stream }),
      flow: (flowing) => update({ flowing }),
      snapshot(snapshot) {
        failures = 0;
        update({ connection: "online", refusal: "", snapshot });
      },
      lost,
    });
  }

  function lost(cause: unknown): void {
    if (cause instanceof Refusal && cause.status === 401) {
      useToken(null);
      return;
    }
    hangUp({ connection: "reconnecting", refusal: cause instanceof Refusal ? sentence(cause.message) : "" });
    retry = setTimeout(dial, Math.min(firstRetryMs * 2 ** failures++, longestRetryMs));
  }

  function useToken(next: string | null): void {
    token = next;
    failures = 0;
    hangUp({ connection: token ? "connecting" : "locked", refusal: "", snapshot: null, draft: null });
    dial();
  }

  async function ask(request: Request): Promise<Answer> {
    const answer = session ? await session.ask(request) : notConnected;
    return { ...answer, refusal: sentence(answer.refusal) };
  }

  addEventListener("pagehide", () => token && hangUp({ connection: "reconnecting" }));
  addEventListener("pageshow", dial);
  addEventListener("online", dial);
  document.addEventListener("visibilitychange", () => document.hidden || dial());

  return {
    useToken,
    ask,
    send: async (request) => (await ask(request)).refusal,
    call: (route, init) => call(token ?? "", route, init),
  };
}
