import { sentence } from "../describe";
import type { Request, State } from "../state";
import { notConnected, openSession, type Session } from "./session";
import { Refusal } from "./whep";

const firstRetryMs = 250;
/** A restarted koi is found within this time, however long it was away. */
const longestRetryMs = 4000;

/** Link keeps one session open for as long as it has a token that koi accepts. */
export interface Link {
  useToken(token: string | null): void;
  send(request: Request): Promise<string>;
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

  addEventListener("pagehide", () => token && hangUp({ connection: "reconnecting" }));
  addEventListener("pageshow", dial);
  addEventListener("online", dial);
  document.addEventListener("visibilitychange", () => document.hidden || dial());

  return { useToken, send: async (request) => sentence(session ? await session.send(request) : notConnected) };
}
