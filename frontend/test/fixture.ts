import { initialState, type State } from "../src/state";
import type { Snapshot } from "../src/wire";

/** The owner's view of a calibrated board, with White to move between two people, but for `change`. */
export function snapshot(change: Partial<Snapshot> = {}): Snapshot {
  return {
    role: "owner",
    position: "1",
    mode: "people",
    away: "none",
    seat: "none",
    players: { white: "", black: "" },
    waiting: "person",
    moves: [],
    segments: [],
    turn: "white",
    result: null,
    expect: { kind: "any", move: null, steps: [], squares: [], missing: [], unexpected: [] },
    arrows: [],
    flag: null,
    clock: null,
    offer: null,
    coach: null,
    puzzle: null,
    engine: { name: "stockfish", level: 3, state: "ready" },
    camera: { source: "libcamera", state: "live", width: 640, height: 480 },
    corners: { a1: [0, 9], h1: [9, 9], h8: [9, 0], a8: [0, 0] },
    problems: [],
    setup: { name: "Kitchen", stage: "done" },
    ...change,
  };
}

export function online(change: Partial<Snapshot>, view = "play"): State {
  return { ...initialState, view, connection: "online", snapshot: snapshot(change) };
}

export const againstEngine = { mode: "engine", away: "black", seat: "white" };
export const remoteGame = { mode: "remote", away: "black", seat: "white", players: { white: "Ann", black: "Bo" } };
export const asRemote = { ...remoteGame, role: "remote", seat: "black", setup: null };
export const asSpectator = { ...remoteGame, role: "spectator", seat: "none", setup: null };
