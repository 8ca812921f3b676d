import { lastPly } from "./notation";
import type { State } from "./state";
import type { Result, Snapshot } from "./wire";

export type Offer = "confirm" | "setup" | "calibrate" | "again";

/** Description is the one thing that a player should know or do now. */
export interface Description {
  /** Chooses the emblem and the colour. */
  tone: "white" | "black" | "wait" | "act" | "alert" | "over";
  title: string;
  detail: string;
  steps: string[];
  offers: Offer[];
}

const sides = { white: "White", black: "Black" };
const scores = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };
const reasons: Record<Result["reason"], string> = {
  checkmate: "by checkmate",
  stalemate: "by stalemate",
  repetition: "by repetition",
  "fifty moves": "by the fifty-move rule",
  "insufficient material": "by insufficient material",
};

export function describeResult({ score, reason }: Result): string {
  return `${scores[score]} ${reasons[reason]}`;
}

export function describe({ connection, refusal, snapshot }: State): Description {
  if (connection === "online" && snapshot) return describeGame(snapshot);
  if (connection === "connecting") return say("wait", "Connecting…", "Looking for koi on your network.");
  return say("wait", "Reconnecting…", refusal || "koi is not answering. This page carries on as soon as it is back.");
}

function describeGame(snapshot: Snapshot): Description {
  const { expect, flag, result, engine, turn } = snapshot;
  const { steps } = expect;
  const remedies: Offer[] = snapshot.demo ? ["setup", "confirm"] : ["confirm"];
  // With no picture there is nothing to calibrate on, and the game can still be typed.
  if (!snapshot.corners && snapshot.camera.width) {
    const detail = "It follows the game once it knows the board’s four corners.";
    return { ...say("act", "Show koi the board", detail), offers: ["calibrate"] };
  }
  if (flag) return { ...say("alert", "Check the board", sentence(flag.reason)), steps, offers: remedies };
  if (expect.kind === "layout") {
    const next = result ? `${describeResult(result)}.` : `Then ${sides[turn]} is to move.`;
    return { ...say("act", "Make the board match", next), steps, offers: remedies };
  }
  if (expect.kind === "move" && expect.move) {
    const player = engine.plays === expect.move.color ? "Stockfish" : sides[expect.move.color];
    const detail = snapshot.demo ? "The hand moves for it." : "Make this move on the board.";
    return { ...say("act", `${player} plays ${expect.move.san}`, detail), steps };
  }
  if (result) return { ...say("over", describeResult(result), played(snapshot)), offers: ["again"] };
  if (engine.state === "thinking") return say("wait", "Stockfish is thinking…", played(snapshot));
  const against = engine.state === "ready" && engine.plays !== "none" && engine.plays !== turn;
  const title = against ? "Your move" : `${sides[turn]} to move`;
  const watching = snapshot.camera.state === "live" ? "koi is watching the board." : "You can type the moves.";
  const opening = against ? `You play ${sides[turn]} against Stockfish.` : watching;
  const detail = snapshot.demo?.busy ? "The hand is moving…" : played(snapshot) || opening;
  return say(turn, snapshot.check ? `Check! ${title}` : title, detail);
}

function played(snapshot: Snapshot): string {
  const ply = lastPly(snapshot);
  return ply ? `${sides[ply.color]} played ${ply.san}.` : "";
}

function say(tone: Description["tone"], title: string, detail: string): Description {
  return { tone, title, detail, steps: [], offers: [] };
}

/** Ends a line from koi with a full stop, and starts it with a capital unless it starts with a move or koi's name. */
export function sentence(line: string): string {
  const text = line.trim().replace(/^(?!koi\b)[a-z](?=[a-z']*[ ,:])/, (letter) => letter.toUpperCase());
  return /[\p{L}\d]$/u.test(text) ? `${text}.` : text;
}

/** A Notice is a fault that lasts, and that the game goes on in spite of. */
export interface Notice {
  title: string;
  text: string;
}

export function notices({ connection, snapshot }: State): Notice[] {
  if (connection !== "online" || !snapshot) return [];
  const { unsaved, camera, engine } = snapshot;
  const found: Notice[] = [];
  if (unsaved) found.push({ title: "The game is not saved", text: unsaved });
  if (camera.state === "lost" || (camera.state === "starting" && camera.problem)) {
    found.push({ title: "No picture from the camera", text: camera.problem ?? "" });
  }
  if (engine.state === "missing" || engine.state === "failed") {
    found.push({ title: "Playing without Stockfish", text: engine.problem ?? "" });
  }
  return found;
}
