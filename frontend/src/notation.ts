import type { Ply, Snapshot } from "./wire";

export type Side = Ply["color"];

export function other(side: Side): Side {
  return side === "white" ? "black" : "white";
}

export interface Move {
  from: string;
  to: string;
}

export const initialPlacement = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

export function parseUci(uci: string): Move {
  return { from: uci.slice(0, 2), to: uci.slice(2, 4) };
}

/** The move that led to the present position. There is none straight after Edit board. */
export function lastPly(snapshot: Snapshot): Ply | undefined {
  return snapshot.segments.at(-1)?.plies.at(-1);
}

/** The squares of the last move, or of the one that led to a puzzle that is now set up. */
export function lastSquares(snapshot: Snapshot): string[] {
  const uci = lastPly(snapshot)?.uci ?? (snapshot.puzzle?.phase === "setup" ? "" : snapshot.puzzle?.lead);
  return uci ? Object.values(parseUci(uci)) : [];
}

/** Whether the legal moves between two squares differ only in the piece that they make. */
export function promotes(legal: string[], { from, to }: Move): boolean {
  return legal.some((uci) => uci.length > 4 && uci.startsWith(from + to));
}

/** One line of a score sheet. */
export interface Row {
  number: number;
  white?: Ply;
  black?: Ply;
}

export function scoreRows(plies: Ply[]): Row[] {
  const rows = new Map<number, Row>();
  for (const ply of plies) rows.set(ply.number, { ...rows.get(ply.number), number: ply.number, [ply.color]: ply });
  return [...rows.values()];
}

/** The first field of a FEN if it can be drawn. Whether it is a possible position is for koi to say. */
export function drawablePlacement(fen: string): string | null {
  const placement = fen.trim().split(/\s+/)[0] ?? "";
  const squares = placement.replace(/[1-8]/g, (count) => "1".repeat(Number(count)));
  return /^([1pnbrqk]{8}\/){7}[1pnbrqk]{8}$/i.test(squares) ? placement : null;
}
