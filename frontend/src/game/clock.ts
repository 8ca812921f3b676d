import type { Side } from "../notation";
import type { Clock } from "../wire";

/** Below this, tenths are shown. */
const tenthsMs = 10_000;
/** Time is low in its last tenth, but never before the last minute nor later than the last ten seconds. */
const low = { share: 0.1, leastMs: 10_000, mostMs: 60_000 };

export function remainingMs(clock: Clock, side: Side, sinceMs: number): number {
  return Math.max(0, clock[`${side}_ms`] - (clock.running === side ? sinceMs : 0));
}

export function isLow({ initial_ms }: Clock, ms: number): boolean {
  return ms < Math.min(Math.max(initial_ms * low.share, low.leastMs), low.mostMs);
}

/** It rounds down, as a chess clock does. */
export function clockFace(ms: number): string {
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
  const face = `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return ms < tenthsMs ? `${face}.${Math.floor(ms / 100) % 10}` : face;
}
