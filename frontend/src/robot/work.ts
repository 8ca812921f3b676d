import { type Description, type Remedy, say } from "../status/description";
import type { Robot, Snapshot } from "../wire";
import { countOf, nameOf, sentence } from "../words";

/** The status while the robot makes the change that the board waits for. */
export function describeWork(snapshot: Snapshot, { requests, obstacle, doing, left = 0 }: Robot): Description {
  const { expect, demo, puzzle } = snapshot;
  const onward: Remedy[] = puzzle ? [puzzle.result ? "next" : "skip"] : [];
  if (requests) {
    const offers: Remedy[] = [...(demo ? (["setup"] as const) : []), "done", "spare", ...onward];
    return {
      ...say("act", "The robot needs your help", "Do this, then take your hands away.", ...offers),
      steps: requests,
    };
  }
  const { move } = expect;
  let title = puzzle?.phase === "setup" ? "The robot sets up the puzzle" : "The robot arranges the pieces";
  if (puzzle?.phase === "wrong") title = `${puzzle.wrong ?? "That"} is not the move`;
  if (move) title = `${nameOf(snapshot, move.color)} plays ${move.san}`;
  if (obstacle) return say("act", title, sentence(`The robot is waiting, because ${obstacle}`), "spare", ...onward);
  const more = left > 2 ? ` ${countOf(left - 1, "more piece")} to go.` : "";
  const now = say("wait", title, `Keep your hands clear. ${doing ?? ""}${more}`.trim());
  return move ? now : { ...now, offers: ["spare", ...onward] };
}
