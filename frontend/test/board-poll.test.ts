import assert from "node:assert/strict";
import { test } from "node:test";
import { pollBoard } from "../src/net/board-poll";

test("a cached board's clocks count from when koi read them, whatever this machine's time", async (t) => {
  const [localMs, aheadMs, ageMs] = [1_000_000, 3_600_000, 30_000];
  t.mock.method(Date, "now", () => localMs);
  t.mock.method(performance, "now", () => 50_000);
  t.mock.method(globalThis, "fetch", async () => Response.json({ at_ms: localMs + aheadMs - ageMs, snapshot: {} }));
  t.mock.method(globalThis, "setTimeout", () => 0);
  const { signal } = new AbortController();
  const facts = await new Promise((report, lose) => pollBoard({ token: "t", signal, report, lose }, aheadMs));
  assert.equal(facts.snapshotAt, 50_000 - ageMs);
});
