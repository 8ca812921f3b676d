import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowOutline, centre, nearestSquare, squareAt, squareOutline } from "../src/geometry/board";

test("every square is found at its own centre", () => {
  assert.deepEqual(centre("c7"), [2.5, 6.5]);
  for (const file of "abcdefgh") {
    for (const rank of "12345678") assert.equal(squareAt(centre(file + rank)), file + rank);
  }
});

test("there is no square off the board", () => {
  // biome-ignore format: a table
  for (const point of [[-0.01, 4], [8, 4], [4, -0.01], [4, 8], [Number.NaN, 1]]) assert.equal(squareAt(point), null);
});

test("the nearest square is taken, but only within reach", () => {
  assert.equal(nearestSquare([4.4, 2.2], ["d2", "e2", "f2"], 0.9), "e2");
  assert.equal(nearestSquare([4.4, 2.2], ["e2", "e3"], 0.9), "e3");
  assert.equal(nearestSquare([4.5, 3.5], ["e2"], 0.9), null);
});

test("a square's outline shrinks by its inset", () => {
  assert.deepEqual(squareOutline("h1", 0.25).flat(), [7.25, 0.25, 7.75, 0.25, 7.75, 0.75, 7.25, 0.75]);
});

test("an arrow starts on its first square and ends at the centre of the second", () => {
  for (const move of ["e2e4", "g8f6", "h1a8", "e1d1"]) {
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    const outline = arrowOutline(from, to);
    assert.equal(squareAt(outline[0]), from);
    assert.ok(outline.some(([x, y]) => Math.hypot(x - centre(to)[0], y - centre(to)[1]) < 1e-9));
  }
});

test("an arrow that goes nowhere has no outline", () => {
  assert.deepEqual(arrowOutline("e4", "e4"), []);
});
