import { initialState, type State } from "../src/state";
import type { Snapshot } from "../src/wire";

/** A calibrated board with White to move, but for `change`. */
export function snapshot(change: Partial<Snapshot> = {}): Snapshot {
  return {
    moves: [],
    segments: [],
    turn: "white",
    expect: { kind: "any", move: null, steps: [], squares: [], missing: [], unexpected: [] },
    arrows: [],
    flag: null,
    engine: { plays: "none", state: "ready" },
    camera: { source: "libcamera", state: "live", width: 640, height: 480 },
    corners: { a1: [0, 9], h1: [9, 9], h8: [9, 0], a8: [0, 0] },
    problems: [],
    setup: { name: "Kitchen", stage: "done" },
    ...change,
  };
}

export function online(change: Partial<Snapshot>): State {
  return { ...initialState, connection: "online", snapshot: snapshot(change) };
}
