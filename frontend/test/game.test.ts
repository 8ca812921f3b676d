import assert from "node:assert/strict";
import { test } from "node:test";
import { orientation, positionInWords } from "../src/board/position";
import { offeredActions, possible, unfinished } from "../src/game/actions";
import { clockFace, isLow, remainingMs } from "../src/game/clock";
import { gameRequest } from "../src/game/game-request";
import { describeLevel, ladders } from "../src/game/levels";
import { inWords, lineOf } from "../src/words";
import { asRemote, asSpectator, online, remoteGame, snapshot } from "./fixture";

test("only the running clock counts down, and it stops at nothing", () => {
  const clock = { white_ms: 5000, black_ms: 7000, running: "white" };
  const left = [
    remainingMs(clock, "white", 1200),
    remainingMs(clock, "black", 1200),
    remainingMs(clock, "white", 9000),
  ];
  assert.deepEqual(left, [3800, 7000, 0]);
  const faces = [0, 9990, 10_000, 59_999, 600_000, 3_725_000].map(clockFace);
  assert.deepEqual(faces, ["0:00.0", "0:09.9", "0:10", "0:59", "10:00", "1:02:05"]);
});

test("time is low in proportion to the game", () => {
  const low = (initial_ms: number) => [9000, 29_000, 59_000, 61_000].filter((ms) => isLow({ initial_ms }, ms)).length;
  assert.deepEqual([60_000, 300_000, 5_400_000].map(low), [1, 2, 3]);
});

test("each role is offered only what it may do", () => {
  const all = (change) => Object.values(offeredActions(snapshot(change))).flat();
  assert.deepEqual(all(asSpectator), []);
  assert.deepEqual(all({ ...asRemote, mode: "engine", seat: "none" }), []);
  assert.deepEqual(all(asRemote), ["takeback", "draw", "resign", "pgn"]);
  assert.ok(!all(remoteGame).some((action) => action === "hint" || action === "scores"));
});

test("an offer cannot be made over another, nor a finished game resigned", () => {
  assert.ok(!possible(snapshot({ offer: { declined: false } }), "draw"));
  assert.ok(possible(snapshot({ offer: { declined: true } }), "draw"));
  assert.ok(!possible(snapshot({ result: {} }), "resign"));
  const games = [{}, { moves: ["e2e4"] }, { moves: ["e2e4"], result: {} }, { moves: ["e2e4"], mode: "puzzle" }];
  assert.deepEqual(games.map(snapshot).map(unfinished), [false, true, false, false]);
});

test("New game sends only the fields that its mode shows", () => {
  const form = { side: "black", engine: "stockfish", level: "0", white: "W", black: "", player: "P", guest: " G " };
  const request = (mode: string, minutes = "0") => gameRequest({ ...form, mode, minutes, increment: "2", fen: " " });
  const common = { type: "new_game", fen: "" };
  assert.deepEqual(request("people"), { ...common, mode: "people", players: { white: "W", black: "" } });
  assert.deepEqual(request("remote"), {
    ...common,
    mode: "remote",
    side: "black",
    players: { white: "G", black: "P" },
  });
  const { level, initial_ms, increment_ms, players } = request("guided", "5");
  assert.deepEqual([level, initial_ms, increment_ms, players], [0, 300_000, 2000, { white: "", black: "P" }]);
});

test("every level says whom it suits", () => {
  for (const [engine, { lowest, highest }] of Object.entries(ladders)) {
    for (let level = lowest; level <= highest; level++) assert.match(describeLevel(engine, level), /\d\. [A-Z].*\.$/);
  }
});

test("the diagram is seen from the seat, or from the player at the board", () => {
  const states = [online({}), online(asRemote), online({ ...asSpectator, away: "white" })];
  assert.deepEqual(states.map(orientation), ["white", "black", "black"]);
  assert.equal(orientation({ ...online(asRemote), flipped: true }), "white");
});

test("moves, lines and positions are put in words", () => {
  assert.equal(inWords({ san: "Nxe5+", uci: "f3e5" }), "knight f3 takes e5, check");
  assert.equal(inWords({ san: "b8=N#", uci: "b7b8n" }), "pawn b7 to b8, making a knight, checkmate");
  assert.equal(inWords({ san: "O-O-O", uci: "e1c1" }), "castles queenside");
  const plies = [
    { number: 4, color: "black", san: "Nf6" },
    { number: 5, color: "white", san: "e5" },
    { number: 5, color: "black", san: "Nd5" },
  ];
  assert.equal(lineOf(plies).replaceAll("\u00a0", " "), "4… Nf6 5. e5 Nd5");
  assert.equal(
    positionInWords("4k3/8/8/8/8/8/P7/R3K2R b KQ - 0 1"),
    "White: king on e1; rooks on a1 and h1; pawn on a2. Black: king on e8. Black to move.",
  );
});
