import { lastPly } from "../notation";
import { themeName } from "../puzzles/labels";
import type { State } from "../state";
import type { Eval, Ply, Puzzle } from "../wire";
import { lineOf, nameOf, sentence } from "../words";

export type Grade = NonNullable<Ply["grade"]>;

export const gradeNames: Record<Grade, string> = {
  best: "Best",
  good: "Good",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

/** Advice is one line from the coach. */
export interface Advice {
  kind: "verdict" | "better" | "remark" | "hint" | "solution";
  label: string;
  text: string;
  grade?: Grade;
}

/** What the coach has to say, oldest first. */
export function advice({ connection, snapshot, view }: State): Advice[] {
  if (connection !== "online" || !snapshot || view === "watch" || view === "setup") return [];
  if (snapshot.puzzle) return solution(snapshot.puzzle);
  if (!snapshot.coach || view === "puzzles") return [];
  const { verdict, remark, hint } = snapshot.coach;
  const lines: Advice[] = [];
  if (verdict?.move.grade) {
    const { move, reason, better } = verdict;
    const { grade } = verdict.move;
    lines.push({ kind: "verdict", grade, label: gradeNames[grade], text: `${move.san}. ${sentence(reason)}`.trim() });
    if (better[0]) {
      const line = better.length > 1 ? lineOf(better) : "";
      lines.push({ kind: "better", label: `Better was ${better[0].san}`, text: line });
    }
  }
  if (remark && snapshot.away !== "none") {
    lines.push({ kind: "remark", label: nameOf(snapshot, snapshot.away), text: sentence(remark) });
  }
  if (hint) lines.push({ kind: "hint", label: `Try ${hint.move.san}`, text: sentence(hint.reason) });
  return lines;
}

function solution({ solution, themes, rating }: Puzzle): Advice[] {
  if (!solution.length) return [];
  const about = [rating && `Rated ${rating}`, ...themes.map(themeName)].filter(Boolean).join(" · ");
  const line: Advice = { kind: "solution", label: "Solution", text: lineOf(solution) };
  return about ? [line, { kind: "better", label: "This puzzle", text: about }] : [line];
}

/** The move that the Coach display shows large, and why it is that one. */
export function headline({ connection, snapshot }: State): { label: string; move: Ply; kind: string } | null {
  if (connection !== "online" || !snapshot || snapshot.flag || snapshot.waiting === "layout") return null;
  const { expect, coach, waiting } = snapshot;
  if (expect.move)
    return { kind: "move", label: snapshot.robot?.at_work ? "The robot plays" : "Make this move", move: expect.move };
  if (waiting === "decision" && coach?.verdict)
    return { kind: "verdict", label: "You played", move: coach.verdict.move };
  if (coach?.hint) return { kind: "best", label: "Best move", move: coach.hint.move };
  const last = lastPly(snapshot);
  return last ? { kind: "last", label: "Last move", move: last } : null;
}

/** A chance of winning this close to even is no lead worth naming. */
const levelPercent = 5;

export function describeEval({ text, white }: Eval): string {
  const leader = white > 50 ? "White" : "Black";
  const mate = /M(\d+)/.exec(text)?.[1];
  if (mate) return `${leader} can mate in ${mate}`;
  return `${Math.abs(white - 50) < levelPercent ? "About level" : `${leader} stands better`}, ${text}`;
}
