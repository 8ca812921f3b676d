import assert from "node:assert/strict";
import { test } from "node:test";
import { marks } from "../src/marks";
import { online } from "./fixture";

test("each square gets its most urgent mark", () => {
  const state = online({
    segments: [{ plies: [{ uci: "g1f3" }] }],
    problems: [{ squares: ["f3", "e2"] }],
    expect: { squares: ["e2", "e4", "a1"], missing: ["a1"], unexpected: ["a3"] },
    flag: { squares: ["e2", "e5", "h8"], missing: ["e2"], unexpected: ["e5"] },
  });
  assert.deepEqual(Object.fromEntries(marks(state).squares), {
    g1: "last-move",
    f3: "troubled",
    e4: "expected",
    h8: "flagged",
    a1: "missing",
    e2: "missing",
    a3: "unexpected",
    e5: "unexpected",
  });
});
