import { whenChanged, whileActive } from "../dom";
import type { App } from "../state";
import type { History } from "../wire";
import { explain } from "./http";

/**
 * Keeps the history of the profile in use fetched while it is wanted. `draw` gets it, or why it cannot be had.
 * Call the result on every render.
 */
export function followHistory(app: App, draw: (history: History | string) => void): (wanted: boolean) => void {
  const fetching = whileActive(async (signal) => {
    const query = new URLSearchParams({ profile: app.state().snapshot?.home?.profile.name ?? "" });
    try {
      draw(await (await app.call(`history?${query}`, { signal })).json());
    } catch (failure) {
      if (!signal.aborted) draw(explain(failure));
    }
  });
  const restart = whenChanged<unknown>(() => fetching(false));

  return (wanted) => {
    const { connection, snapshot } = app.state();
    const { home, puzzle, result, moves } = snapshot ?? {};
    restart([home?.profile, puzzle?.id, puzzle?.result, result, moves?.length]);
    fetching(wanted && connection === "online" && Boolean(home));
  };
}
