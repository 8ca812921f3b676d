import type { Snapshot } from "../wire";
import { describeResult, nameOf, sideNames } from "../words";
import { type Description, ending, played, say, withCheck } from "./description";

/** The status for someone who cannot touch the board: the remote player, or one who watches. */
export function describeAway(snapshot: Snapshot): Description {
  const { result, flag, waiting, expect, seat, turn, mode } = snapshot;
  const mover = nameOf(snapshot, turn);

  if (mode === "puzzle") return say("wait", "A puzzle is on the board", "The next game will show here when it starts.");
  if (result) return say("over", describeResult(result), `${ending(snapshot)} The next game will show here.`.trim());
  if (flag) return say("wait", "The board is being checked", "Play goes on once someone there has put it right.");
  if (waiting === "layout") {
    return say("wait", "The pieces are being set up", `${snapshot.correction ?? ""} Then ${mover} is to move.`.trim());
  }
  if (waiting === "carry" && expect.move) {
    const { color, san } = expect.move;
    if (color === seat) return say("wait", `${san} is sent`, "It counts once it has been made on the board.");
    return say("wait", `${nameOf(snapshot, color)} plays ${san}`, "It is about to be made on the board.");
  }
  if (snapshot.clock?.paused)
    return say("wait", "The clocks are paused", "Someone at the board will start them again.");
  if (waiting === "engine") return say("busy", `${mover} is thinking…`, played(snapshot));
  if (waiting === "promotion") return say("wait", "A pawn is being promoted", "Wait for the new piece to be chosen.");
  // That the coach has stopped a player is their own business.
  if (waiting === "coach" || waiting === "decision") return say("busy", `${mover} to move`, played(snapshot));
  if (seat === turn) {
    return say(turn, withCheck(snapshot, "Your move"), `${played(snapshot)} Tap a piece, then its square.`.trim());
  }
  if (seat !== "none") {
    const opening = `You play ${sideNames[seat]}. Their move will show here.`;
    return say("wait", `Waiting for ${mover}`, played(snapshot) || opening);
  }
  if (waiting === "remote" && !snapshot.remote_here) {
    return say("wait", `Waiting for ${mover}`, "The game goes on when they connect.");
  }
  const idle = snapshot.role === "remote" && mode !== "remote";
  const detail = idle ? "You are watching. To play, ask for a new game against you." : played(snapshot);
  return say(turn, withCheck(snapshot, `${mover} to move`), detail || "The moves will show here.");
}
