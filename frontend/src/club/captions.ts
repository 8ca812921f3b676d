import type { Side } from "../notation";
import type { Snapshot } from "../wire";

/** As many as fit on one line under the board. */
const shownPlies = 4;

export function lastMoves({ segments }: Snapshot): string {
  const plies = segments.at(-1)?.plies.slice(-shownPlies) ?? [];
  const label = plies.map(({ number, color, san }, index) => {
    if (color === "white") return `${number}. ${san}`;
    return index === 0 ? `${number}… ${san}` : san;
  });
  return label.join(" ");
}

export function scoreOf({ result }: Snapshot, side: Side): string {
  return result?.score.replaceAll("1/2", "½").split("-")[side === "white" ? 0 : 1] ?? "";
}
