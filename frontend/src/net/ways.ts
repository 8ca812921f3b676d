// Which way to connect by, given what has been tried.
import type { Obstacle } from "../state";
import type { Directions } from "../wire";

export type Way = "audience" | "peer" | "socket" | "waiting";

/** Lessons are what the attempts so far have shown. */
export interface Lessons {
  obstacle: Obstacle | null;
  relayFailed: boolean;
  full: boolean;
}

type Offered = Pick<Directions, "relay" | "spectator">;

const playsVideo = ({ obstacle }: Lessons) => obstacle === null || obstacle === "blocked";

/** The way that is surest to work now. */
export function firstWay({ relay, spectator }: Offered, lessons: Lessons): Way {
  if (relay && !lessons.obstacle && !lessons.relayFailed) return "audience";
  if (spectator && lessons.full) return "waiting";
  return lessons.obstacle ? "socket" : "peer";
}

/** A way to try beside the one in use, if there may be a better. */
export function betterWay(now: Way, { relay }: Offered, lessons: Lessons): Way | null {
  if (now === "audience") return null;
  if (relay && playsVideo(lessons) && !lessons.relayFailed) return "audience";
  if (now === "waiting") return lessons.obstacle ? "socket" : "peer";
  return now === "socket" && playsVideo(lessons) ? "peer" : null;
}
