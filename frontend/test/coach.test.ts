import assert from "node:assert/strict";
import { test } from "node:test";
import { advice, describeEval, headline } from "../src/coach/advice";
import { news } from "../src/status/news";
import { againstEngine, online } from "./fixture";

const ply = (san: string, uci: string, color = "white") => ({ number: 3, color, san, uci });
const blunder = { ...ply("Qxf7+", "h5f7"), grade: "blunder" };
const verdict = {
  move: blunder,
  reason: "It loses the queen.",
  better: [ply("Bc4", "f1c4"), ply("g6", "g7g6", "black")],
};
const hint = { move: ply("Bc4", "f1c4"), reason: "It threatens mate." };
const guided = (coach, change = {}) => ({ ...againstEngine, mode: "guided", coach, ...change });

test("the coach's lines come in the order of the moves, and never in Watch", () => {
  const all = guided({ verdict, hint, remark: "It takes the queen." });
  const labels = advice(online(all)).map(({ label }) => label);
  assert.deepEqual(labels, ["Qxf7+ was a blunder.", "Better was Bc4", "Stockfish:", "Try Bc4:"]);
  assert.deepEqual(advice(online(all, "watch")), []);
});

test("the coach names each move once, and gives way to the steps of a takeback", () => {
  const lines = (coach, change, view?: string) =>
    advice(online(guided(coach, change), view)).map(({ label, text }) => `${label} ${text}`.trim());
  assert.deepEqual(lines({ verdict }, { waiting: "decision" }), [
    "It loses the queen.",
    "Better was Bc4 and then 3…\u00a0g6",
  ]);
  assert.deepEqual(lines({ hint }, {}, "coach"), ["It threatens mate."]);
  assert.deepEqual(lines({ verdict }, { waiting: "layout" }), []);
});

test("the big move is the one to make, then the one in question, then the best, then the last", () => {
  const segments = [{ plies: [blunder] }];
  const reply = { kind: "move", move: ply("Kxf7", "e8f7", "black") };
  const big = (coach, change) => headline(online(guided(coach, { segments, ...change })))?.kind;
  assert.equal(big({ verdict, hint }, { expect: reply }), "move");
  assert.equal(big({ verdict, hint }, { waiting: "decision" }), "verdict");
  assert.equal(big({ verdict, hint }, {}), "best");
  assert.equal(big({ verdict }, {}), "last");
  assert.equal(big({ verdict }, { waiting: "layout", expect: { kind: "layout" } }), undefined);
});

test("the eval bar has words", () => {
  assert.equal(describeEval({ text: "+0.2", white: 52 }), "About level, +0.2");
  assert.equal(describeEval({ text: "-2.1", white: 31 }), "Black stands better, -2.1");
  assert.equal(describeEval({ text: "-M3", white: 0 }), "Black can mate in 3");
});

test("a screen reader hears the move once, and not the engine's thinking", () => {
  const moved = { ...againstEngine, moves: ["e2e4"], segments: [{ plies: [ply("e4", "e2e4")] }], turn: "black" };
  assert.deepEqual(news(online({ ...moved, waiting: "engine" })), ["Move 3, White: pawn e2 to e4."]);
  const replied = { ...moved, turn: "white", segments: [{ plies: [ply("e5", "e7e5", "black")] }] };
  assert.deepEqual(news(online(replied)), ["Move 3, Stockfish: pawn e7 to e5.", "Your move."]);
});
