import assert from "node:assert/strict";
import { test } from "node:test";
import { lastMoves, scoreOf } from "../src/club/captions";
import { pathOf } from "../src/net/path";
import { betterWay, firstWay } from "../src/net/ways";
import { snapshot } from "./fixture";

const clear = { obstacle: null, relayFailed: false, full: false };
const relay = { relay: "https://media.test/whep", spectator: true };

test("the first way is the surest, and a better one is tried beside it", () => {
  for (const [offered, lessons, first, better] of [
    [{}, {}, "peer", null],
    [{}, { obstacle: "blocked" }, "socket", "peer"],
    [relay, { obstacle: "codec" }, "socket", null],
    [relay, {}, "audience", null],
    [relay, { obstacle: "blocked" }, "socket", "audience"],
    [relay, { relayFailed: true }, "peer", null],
    [relay, { relayFailed: true, full: true }, "waiting", "peer"],
    [{ spectator: true }, { obstacle: "missing", full: true }, "waiting", "socket"],
    [{ spectator: false }, { full: true }, "peer", null],
  ]) {
    const known = { ...clear, ...lessons };
    assert.deepEqual([firstWay(offered, known), betterWay(first, offered, known)], [first, better]);
  }
});

test("the route is read from the pair that ICE chose", () => {
  const pair = { localCandidateId: "l", remoteCandidateId: "r", currentRoundTripTime: 0.0234 };
  const path = (l, r) => pathOf(new Map(Object.entries({ t: { selectedCandidatePairId: "p" }, p: pair, l, r })));
  assert.deepEqual(path({ protocol: "udp" }, {}), { route: "direct", roundTripMs: 23 });
  assert.equal(path({ protocol: "tcp" }, {}).route, "tcp");
  assert.equal(path({ protocol: "tcp" }, { candidateType: "relay" }).route, "relayed");
  assert.deepEqual(pathOf(new Map()), {});
});

test("the overlay has the last moves and each side's score", () => {
  const plies = ["e4", "e5", "Nf3", "Nc6", "Bb5"].map((san, i) => ({
    san,
    number: (i >> 1) + 1,
    color: i % 2 ? "black" : "white",
  }));
  assert.equal(lastMoves(snapshot({ segments: [{ plies }] })), "1… e5 2. Nf3 Nc6 3. Bb5");
  assert.equal(scoreOf(snapshot({ result: { score: "1/2-1/2" } }), "black"), "½");
  assert.equal(scoreOf(snapshot({ result: { score: "0-1" } }), "black"), "1");
});
