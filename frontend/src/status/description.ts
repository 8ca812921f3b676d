import { lastPly } from "../notation";
import type { Snapshot } from "../wire";
import { nameOf } from "../words";

/** A Remedy is a button that the status card offers. The shell has one of each, as #offer-NAME. */
export type Remedy =
  | "end"
  | "setup"
  | "done"
  | "robot"
  | "spare"
  | "reset"
  | "hold"
  | "release"
  | "real"
  | "confirm"
  | "calibrate"
  | "again"
  | "back"
  | "continue"
  | "resume"
  | "hint"
  | "solution"
  | "skip"
  | "puzzle"
  | "next";

/** Description is the one thing that a person should know or do now. */
export interface Description {
  /** Chooses the emblem and the colour. "busy" is a wait that passes in a moment. */
  tone: "white" | "black" | "busy" | "wait" | "act" | "alert" | "over";
  title: string;
  detail: string;
  steps: string[];
  offers: Remedy[];
}

export function say(tone: Description["tone"], title: string, detail: string, ...offers: Remedy[]): Description {
  return { tone, title, detail, steps: [], offers };
}

/** The ways to get past a board that does not match. */
export function remedies({ demo, robot }: Snapshot): Remedy[] {
  if (robot?.could) return ["robot", "confirm"];
  return demo ? ["setup", "confirm"] : ["confirm"];
}

/** A move that was chosen off the board, and that no robot is making. */
export function carry({ demo, robot, expect }: Snapshot, title: string, ...offers: Remedy[]): Description {
  const detail = demo && !robot ? "The hand makes the move." : "Make this move on the board.";
  const now = say("act", title, detail, ...(robot?.could ? (["robot"] as const) : []), ...offers);
  return { ...now, steps: expect.steps };
}

export function played(snapshot: Snapshot): string {
  const ply = lastPly(snapshot);
  return ply ? `${ply.color === snapshot.seat ? "You" : nameOf(snapshot, ply.color)} played ${ply.san}.` : "";
}

export function withCheck({ check }: Snapshot, title: string): string {
  return check ? `Check! ${title}` : title;
}
