import { read } from "@lichess-org/chessground/fen";
import type { Side } from "../notation";
import type { State } from "../state";
import { listOf, sideNames } from "../words";

/** The side at the bottom of the diagram. */
export function orientation({ snapshot, flipped }: State): Side {
  const { seat, away } = snapshot ?? {};
  const black = seat === "black" || (seat === "none" && away === "white");
  return black === flipped ? "white" : "black";
}

/** A position for someone who cannot see the diagram. */
export function positionInWords(fen: string): string {
  const pieces = [...read(fen)];
  const army = (side: Side) => {
    const groups = ["king", "queen", "rook", "bishop", "knight", "pawn"].flatMap((kind) => {
      const squares = pieces.filter(([, { color, role }]) => color === side && role === kind).map(([square]) => square);
      return squares.length ? `${kind}${squares.length > 1 ? "s" : ""} on ${listOf(squares.sort())}` : [];
    });
    return `${sideNames[side]}: ${groups.join("; ")}.`;
  };
  return `${army("white")} ${army("black")} ${fen.includes(" b") ? "Black" : "White"} to move.`;
}
