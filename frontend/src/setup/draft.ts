import { startingCorners } from "../geometry/corners";
import type { Corners, Snapshot } from "../wire";

/** The corners that a calibration starts from. */
export function proposal({ corners, camera }: Snapshot): Corners {
  return corners ?? startingCorners(camera);
}

/** Whether a draft is still as koi proposed it. */
export function untouched(draft: Corners, snapshot: Snapshot): boolean {
  return JSON.stringify(draft) === JSON.stringify(proposal(snapshot));
}

/** What becomes of the draft when snapshot `then` gives way to `now`. Null closes the calibration. */
export function nextDraft(draft: Corners | null, then: Snapshot | null, now: Snapshot): Corners | null {
  const asked = now.setup?.stage === "corners" && now.camera.width > 0;
  // Corners mean nothing in another picture.
  if (!then || picture(then) !== picture(now)) return asked ? proposal(now) : null;
  const wasAsked = then.setup?.stage === "corners";
  // It opens by itself only once, so that Cancel leads to the rest of the page.
  if (!draft) return asked && !wasAsked ? proposal(now) : null;
  if (!untouched(draft, then)) return draft;
  // A move on the board, or another browser, has taken the guide further.
  if (wasAsked && !asked) return null;
  return untouched(draft, now) ? draft : proposal(now);
}

function picture({ setup, camera }: Snapshot): string {
  return JSON.stringify([setup?.name, camera.source, camera.width, camera.height]);
}
