import type { Download, PastAttempt } from "../wire";
import { countOf } from "../words";

/** Those of Lichess's names that do not read well once they are split into words. */
const themeNames: Record<string, string> = {
  advantage: "Win an advantage",
  anastasiaMate: "Anastasia’s mate",
  attackingF2F7: "Attacking f2 or f7",
  backRankMate: "Back-rank mate",
  bodenMate: "Boden’s mate",
  capturingDefender: "Capture the defender",
  crushing: "Crushing blow",
  equality: "Save the game",
  intermezzo: "In-between move",
  long: "Three moves long",
  master: "From a master’s game",
  masterVsMaster: "Master against master",
  mate: "Checkmate",
  oneMove: "One move long",
  queenRookEndgame: "Queen and rook endgame",
  short: "Two moves long",
  superGM: "From a top grandmaster’s game",
  underPromotion: "Underpromotion",
  veryLong: "Four moves or longer",
  xRayAttack: "X-ray attack",
};

export function themeName(theme: string): string {
  if (Object.hasOwn(themeNames, theme)) return themeNames[theme] ?? theme;
  const words = theme.replace(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const attemptNames: Record<PastAttempt["result"], string> = {
  solved: "Solved",
  hinted: "With a hint",
  failed: "Not solved",
  skipped: "Skipped",
};

export function signed(change: number): string {
  return change < 0 ? `−${-change}` : `+${change}`;
}

export function describeDownload({ bytes, total, rows }: Download): string {
  if (!bytes) return "Connecting…";
  const megabytes = (count: number) => Math.round(count / 1e6);
  return `${megabytes(bytes)}${total ? ` of ${megabytes(total)}` : ""} MB, ${countOf(rows, "puzzle")} read`;
}
