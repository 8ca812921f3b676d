import type { Directions } from "../wire";
import { call } from "./http";
import { patienceMs } from "./session";

export interface Bearings extends Directions {
  /** How far koi's time is ahead of this machine's. */
  aheadMs: number;
}

/** What holds unless koi was started with a relay or with ICE servers. */
export const noBearings: Bearings = { now_ms: 0, aheadMs: 0, ice_servers: [], spectator: false };

export async function askDirections(token: string): Promise<Bearings> {
  const askedAt = Date.now();
  const directions: Directions = await (await call(token, "directions", { signal: timeLimit() })).json();
  return { ...directions, aheadMs: directions.now_ms - (askedAt + Date.now()) / 2 };
}

/** AbortSignal.timeout is newer than the browser in some versions of OBS. */
export function timeLimit(): AbortSignal {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patienceMs);
  return limit.signal;
}
