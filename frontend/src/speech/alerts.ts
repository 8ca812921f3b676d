import { listOf, sentence } from "../describe";
import type { Flag, Snapshot } from "../wire";

/** More squares than this are quicker seen than heard. */
const spokenSquares = 4;

/** An Alert is a line to say aloud. Two with one key are the same news, however they are worded. */
export interface Alert {
  key: string;
  line: string;
}

export function flagAlert({ flag }: Snapshot): Alert | null {
  return flag && { key: flag.reason, line: `${sentence(flag.reason)} ${whereToLook(flag)}`.trim() };
}

function whereToLook({ reason, squares, score }: Flag): string {
  const named = /[a-h][1-8]/.test(reason);
  return named || score || !squares.length || squares.length > spokenSquares ? "" : `Check ${listOf(squares)}.`;
}

export function centringAlert({ problems }: Snapshot): Alert | null {
  const problem = problems.find(({ kind }) => kind === "off_centre");
  return problem ? { key: problem.squares.join(), line: problem.text } : null;
}

/** Follows one kind of alert: each is said once, until there has been none, and is cut short when it no longer holds. */
export function sayOnce(say: (line: string) => () => void): (alert: Alert | null) => void {
  const said = new Set<string>();
  let standing: { key: string; withdraw?: () => void } | null = null;
  return (alert) => {
    if (alert?.key === standing?.key) return;
    standing?.withdraw?.();
    standing = alert && { key: alert.key, withdraw: said.has(alert.key) ? undefined : say(alert.line) };
    if (alert) said.add(alert.key);
    else said.clear();
  };
}
