import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, describeResult, listOf, notices, sentence } from "../src/describe";
import type { State } from "../src/state";
import type { Snapshot } from "../src/wire";
import { online } from "./fixture";

const flag = { reason: "no legal move explains this", squares: ["e5"] };
const layout = { kind: "layout", move: null, steps: ["Move the pawn from e4 to e2."], squares: [] };
const reply = { kind: "move", move: { number: 9, color: "black", san: "Qh4#", uci: "d8h4" }, steps: [], squares: [] };
const mate = { score: "0-1", reason: "checkmate" };
const firstMove = { stage: "first_move" };
const stockfish = (state: string) => ({ plays: "black", state });

const cases: [string, Partial<Snapshot>, string, string[]][] = [
  ["two people", { turn: "black" }, "Black to move", []],
  ["check", { check: true, engine: stockfish("ready") }, "Check! Your move", []],
  ["a missing engine", { engine: stockfish("missing") }, "White to move", []],
  ["a thinking engine", { turn: "black", engine: stockfish("thinking") }, "Stockfish is thinking…", []],
  ["the engine's move", { expect: reply, engine: stockfish("ready") }, "Stockfish plays Qh4#", []],
  ["a flagged engine move", { expect: reply, flag }, "Check the board", ["confirm"]],
  ["a layout in the demo", { expect: layout, demo: {} }, "Make the board match", ["setup", "confirm"]],
  ["a mate not yet on the board", { expect: layout, result: mate }, "Make the board match", ["confirm"]],
  ["a mate", { result: mate }, "Black wins by checkmate", ["again"]],
  ["no corners and no camera", { corners: null, camera: { state: "lost", width: 0 } }, "White to move", []],
  ["a layout and no camera", { expect: layout, camera: { state: "lost", width: 0 } }, "White to move", []],
  ["no corners", { corners: null }, "Show koi the board", ["calibrate"]],
  ["a flag with a guess", { flag: { ...flag, fen: "8/8/8/8/8/8/8/8 w" } }, "Check the board", ["real", "confirm"]],
  ["kings in the centre", { flag: { ...flag, score: "1-0" } }, "Is the game over?", ["end", "confirm"]],
  ["no camera chosen", { setup: { stage: "camera" }, expect: layout }, "No camera chosen yet", []],
  ["the first set-up", { setup: firstMove, expect: layout }, "Set up the pieces", ["confirm"]],
  ["the first move", { setup: firstMove }, "Make your first move", []],
  ["a flagged first move", { setup: firstMove, flag }, "Check the board", ["confirm"]],
  ["a game typed during the guide", { setup: firstMove, moves: ["e2e4"], turn: "black" }, "Black to move", []],
];

for (const [name, change, title, offers] of cases) {
  test(`the status for ${name}`, () => {
    const description = describe(online(change));
    assert.deepEqual([description.title, description.offers], [title, offers]);
  });
}

test("nothing is offered or claimed from a snapshot that may be old", () => {
  const state: State = { ...online({ flag, unsaved: "disk full" }), connection: "reconnecting" };
  assert.deepEqual([describe(state).title, describe(state).offers, notices(state)], ["Reconnecting…", [], []]);
});

test("faults are listed together, the gravest first", () => {
  const camera = { state: "lost", problem: "unplugged", width: 0, height: 0 };
  const engine = { ...stockfish("failed"), problem: "it exited" };
  const texts = notices(online({ unsaved: "disk full", camera, engine })).map(({ text }) => text);
  assert.deepEqual(texts, ["disk full", "unplugged", "it exited"]);
});

test("a line becomes a sentence without changing notation", () => {
  assert.equal(sentence("a king is missing"), "A king is missing.");
  for (const line of ["", "e5 is not legal.", "exd5 is not legal.", "koi is busy.", "Which rook?"]) {
    assert.equal(sentence(line), line);
  }
});

test("only the camera's problems can be dismissed, and they come last", () => {
  const problems = [{ kind: "glare", text: "Move the lamp.", squares: [] }];
  const kinds = notices(online({ problems, unsaved: "disk full" })).map(({ problem }) => problem);
  assert.deepEqual(kinds, [undefined, "glare"]);
});

test("results and lists are put in words", () => {
  assert.equal(describeResult({ score: "0-1", reason: "resignation" }), "Black wins by resignation");
  assert.equal(describeResult({ score: "1/2-1/2", reason: "agreement" }), "Draw by agreement");
  assert.deepEqual([[], ["a1"], ["a1", "b2", "c3"]].map(listOf), ["", "a1", "a1, b2 and c3"]);
});
