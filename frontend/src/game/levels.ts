import type { Engine } from "../wire";

interface Ladder {
  lowest: number;
  highest: number;
  /** Where to start someone who has not played this engine. koi starts at the same. */
  usual: number;
  /** Whom it suits, from each level up. */
  suits: [from: number, whom: string][];
}

export const ladders: Record<Engine["name"], Ladder> = {
  koi: {
    lowest: 1,
    highest: 8,
    usual: 4,
    suits: [
      [1, "For a first game. It gives pieces away."],
      [2, "For a child who knows how the pieces move."],
      [3, "For a beginner. It often slips."],
      [5, "For someone who plays now and then."],
      [7, "For a keen player. It seldom slips."],
    ],
  },
  stockfish: {
    lowest: 0,
    highest: 20,
    usual: 3,
    suits: [
      [0, "For a keen player. Too hard for a beginner."],
      [3, "For a club player."],
      [7, "For a strong club player."],
      [12, "For a master."],
      [17, "Stronger than any person."],
    ],
  },
};

export function describeLevel(engine: Engine["name"], level: number): string {
  const { highest, suits } = ladders[engine];
  return `Level ${level} of ${highest}. ${suits.filter(([from]) => from <= level).at(-1)?.[1]}`;
}
