import type { SquareReading } from "../wire";
import { listOf } from "../words";

/** More squares than this are counted, not named. */
const namedSquares = 6;

/** It never rounds up to certainty. */
export function percent(share: number): number {
  return Math.floor(100 * Math.min(Math.max(share, 0), 1) + 1e-6);
}

export function describeReading({ square, content, confidence, agrees, hidden }: SquareReading): string {
  if (hidden) return `${square}: hidden`;
  const seen = content === "empty" ? "empty" : `${content} piece`;
  return `${square}: ${seen}, ${percent(confidence)}% sure${agrees ? "" : ", differs from the game"}`;
}

/** A hidden square neither agrees nor differs. */
export function summarise(readings: SquareReading[]): string {
  if (!readings.length) return "";
  const hidden = readings.filter((reading) => reading.hidden);
  const differing = readings.filter((reading) => !reading.hidden && !reading.agrees);
  if (hidden.length === readings.length) return "The whole board is hidden.";
  const verdict = differing.length
    ? `${subject(differing, "differs", "differ")} from the game.`
    : `Every square ${hidden.length ? "in view " : ""}agrees with the game.`;
  return hidden.length ? `${verdict} ${subject(hidden, "is", "are")} hidden.` : verdict;
}

function subject(readings: SquareReading[], one: string, many: string): string {
  const squares = readings.map(({ square }) => square);
  const names = squares.length > namedSquares ? `${squares.length} squares` : listOf(squares);
  return `${names} ${squares.length === 1 ? one : many}`;
}
