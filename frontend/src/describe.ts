import { lastPly } from "./notation";
import { guideStep } from "./progress";
import type { State } from "./state";
import type { Flag, Problem, Result, Snapshot } from "./wire";

export const offers = ["end", "setup", "real", "confirm", "calibrate", "again"] as const;
export type Offer = (typeof offers)[number];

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
  resignation: "by resignation",
  agreement: "by agreement",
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
  const step = snapshot.moves.length ? null : guideStep(snapshot);

  if (step === "camera" && !flag && expect.kind !== "move") {
    return say("wait", "No camera chosen yet", "You can type the moves meanwhile.");
  }
  // With no picture there is nothing to calibrate on, and the game can still be typed.
  if (!snapshot.corners && snapshot.camera.width) {
    const detail = "It is looking for one. Keep all 64 squares in view, or place the corners yourself.";
    return { ...say("act", "Show koi the board", detail), offers: ["calibrate"] };
  }
  if (flag) return describeFlag(flag, steps, remedies);
  // With no picture there is no board to match.
  if (expect.kind === "layout" && snapshot.camera.width) {
    const next = result ? `${describeResult(result)}.` : `Then ${sides[turn]} is to move.`;
    const title = step ? "Set up the pieces" : "Make the board match";
    return { ...say("act", title, next), steps, offers: remedies };
  }
  if (expect.kind === "move" && expect.move) {
    const player = engine.plays === expect.move.color ? "Stockfish" : sides[expect.move.color];
    const detail = snapshot.demo ? "The hand moves for it." : "Make this move on the board.";
    return { ...say("act", `${player} plays ${expect.move.san}`, detail), steps };
  }
  if (result) return { ...say("over", describeResult(result), played(snapshot)), offers: ["again"] };
  if (engine.state === "thinking") return say("wait", "Stockfish is thinking…", played(snapshot));
  if (expect.kind === "any" && (step === "corners" || step === "move")) {
    const detail = `The pieces are right. Play any move for ${sides[turn]} on the board.`;
    return say("act", "Make your first move", detail);
  }

  const against = engine.state === "ready" && engine.plays !== "none" && engine.plays !== turn;
  const title = against ? "Your move" : `${sides[turn]} to move`;
  const watching = snapshot.camera.state === "live" ? "koi is watching the board." : "You can type the moves.";
  const opening = against ? `You play ${sides[turn]} against Stockfish.` : watching;
  const detail = snapshot.demo?.busy ? "The hand is moving…" : played(snapshot) || opening;
  return say(turn, snapshot.check ? `Check! ${title}` : title, detail);
}

function describeFlag({ reason, score, fen }: Flag, steps: string[], remedies: Offer[]): Description {
  if (score) return { ...say("over", "Is the game over?", sentence(reason)), offers: ["end", ...remedies] };
  return {
    ...say("alert", "Check the board", sentence(reason)),
    steps,
    offers: fen ? ["real", ...remedies] : remedies,
  };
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

export function listOf(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();
}

export function describeLearning(positions: number): string {
  if (!positions) return "koi has learnt nothing of this board yet. It learns from every move.";
  return `koi has learnt this board from ${positions} ${positions === 1 ? "position" : "positions"}.`;
}

/** A Notice is a fault that lasts, and that the game goes on in spite of. */
export interface Notice {
  title: string;
  text: string;
  /** Set if the owner can dismiss it. */
  problem?: Problem["kind"];
}

const problemTitles: Record<Problem["kind"], string> = {
  dark: "Too dark",
  glare: "Glare",
  flicker: "Flicker",
  cut_off: "Board not in full view",
  restless: "Something keeps moving",
  off_centre: "Off centre",
};

export function problemNotice({ kind, text }: Problem): Notice {
  return { title: problemTitles[kind], text, problem: kind };
}

/** What is wrong with the light, which may be why no board is found. */
export function describeLight({ problems }: Snapshot): string {
  const ofLight = problems.filter(({ kind }) => ["dark", "glare", "flicker"].includes(kind));
  return ofLight.map(({ text }) => text).join(" ");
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
  return [...found, ...snapshot.problems.map(problemNotice)];
}
