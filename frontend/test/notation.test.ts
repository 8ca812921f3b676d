import assert from "node:assert/strict";
import { test } from "node:test";
import { drawablePlacement, initialPlacement, promotes, scoreRows } from "../src/notation";

test("a score sheet that starts with Black leaves White's cell empty", () => {
  const ply = (number: number, color: string, san: string) => ({ number, color, san, uci: "" });
  const rows = scoreRows([ply(7, "black", "e5"), ply(8, "white", "Nf3"), ply(8, "black", "Nc6")]);
  assert.deepEqual(
    rows.map(({ number, white, black }) => [number, white?.san, black?.san]),
    [
      [7, undefined, "e5"],
      [8, "Nf3", "Nc6"],
    ],
  );
});

test("only a move that koi lists with a piece's letter promotes", () => {
  const legal = ["a7a8q", "a7a8n", "h7h8"];
  assert.equal(promotes(legal, { from: "a7", to: "a8" }), true);
  assert.equal(promotes(legal, { from: "h7", to: "h8" }), false);
});

test("a FEN is drawn only when it has eight ranks of eight squares", () => {
  assert.equal(drawablePlacement(`  ${initialPlacement} w KQkq - 0 1`), initialPlacement);
  assert.equal(drawablePlacement("8/8/8/8/8/8/8/8"), "8/8/8/8/8/8/8/8");
  for (const fen of ["", "hello", "8/8/8/8/8/8/8", "9/8/8/8/8/8/8/8", "k8/8/8/8/8/8/8/8", "x7/8/8/8/8/8/8/8"]) {
    assert.equal(drawablePlacement(fen), null, fen);
  }
});
