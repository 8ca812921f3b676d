import assert from "node:assert/strict";
import { test } from "node:test";
import { describeReading, summarise } from "../src/setup/readings";

const right = { square: "e2", content: "white", confidence: 0.29, agrees: true, hidden: false };
const wrong = { square: "e4", content: "empty", confidence: 0.999, agrees: false, hidden: false };
const covered = { ...wrong, square: "h1", hidden: true };

test("a reading is told in words, and never as surer than it is", () => {
  assert.deepEqual([right, wrong, covered].map(describeReading), [
    "e2: white piece, 29% sure",
    "e4: empty, 99% sure, differs from the game",
    "h1: hidden",
  ]);
});

test("the summary names a few squares, counts many, and holds nothing against a hidden one", () => {
  assert.equal(summarise([]), "");
  assert.equal(summarise([right]), "Every square agrees with the game.");
  assert.equal(summarise([right, covered]), "Every square in view agrees with the game. h1 is hidden.");
  assert.equal(summarise([wrong, { ...wrong, square: "d4" }]), "e4 and d4 differ from the game.");
  assert.equal(summarise(Array(9).fill(wrong)), "9 squares differ from the game.");
  assert.equal(summarise([covered]), "The whole board is hidden.");
});
