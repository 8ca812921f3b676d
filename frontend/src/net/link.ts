import type { Answer, App, Request, State } from "../state";
import { sentence } from "../words";
import { call, Refusal } from "./http";
import { noFacts, openPilot, type Pilot } from "./pilot";
import { notConnected } from "./session";
import { dropRefused, keepForBrowser, keepForTab } from "./token";

const firstRetryMs = 250;
/** A restarted koi is found within this time, however long it was away. */
const longestRetryMs = 4000;

/** An answer on a LAN takes a few milliseconds. After this, HALT is sent over HTTP as well. */
const haltFallbackMs = 10;
const haltPatienceMs = 2000;

/** What one link has shown must not be left for the next. */
const forgotten: Partial<State> = { refusal: "", snapshot: null, draft: null, scoring: null, links: [] };

/** Link keeps a connection open for as long as it has a token that koi accepts. */
export type Link = Pick<App, "ask" | "send" | "call" | "halt" | "useToken">;

export function openLink(update: (change: Partial<State>) => void): Link {
  let token: string | null = null;
  let pilot: Pilot | null = null;
  let position = "";
  let retry: number | undefined;
  let failures = 0;

  function hangUp(change: Partial<State>): void {
    clearTimeout(retry);
    pilot?.close();
    pilot = null;
    update({ ...noFacts, ...change });
  }

  function dial(): void {
    if (pilot || !token) return;
    clearTimeout(retry);
    const bearing = token;
    let joined = false;
    // A koi that has been away may have come back with other settings.
    pilot = openPilot(token, "directed" in document.body.dataset || failures > 0, {
      heard(facts) {
        if (!facts.snapshot) return update(facts);
        failures = 0;
        if (!joined) keepForBrowser(bearing, facts.snapshot.role);
        joined = true;
        position = facts.snapshot.position;
        update({ connection: "online", refusal: "", ...facts });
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
    const answer = (await pilot?.session().ask?.(request, position)) ?? notConnected;
    return { ...answer, refusal: sentence(answer.refusal) };
  }

  function halt(): Promise<boolean> {
    return new Promise((resolve) => {
      const post = () =>
        call(token ?? "", "halt", { method: "POST" }).then(
          () => resolve(true),
          () => {},
        );
      setTimeout(() => resolve(false), haltPatienceMs);
      const byChannel = pilot?.session().halt?.();
      if (!byChannel) return void post();
      const fallback = setTimeout(post, haltFallbackMs);
      void byChannel.then(() => {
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
