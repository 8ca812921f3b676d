import { lastSquares } from "./notation";
import type { State } from "./state";
import type { Arrow } from "./wire";

/** "flagged" is a square in doubt that is neither missing its piece nor holding a stray; "troubled" has a Problem. */
export type SquareMark = "last-move" | "troubled" | "expected" | "flagged" | "missing" | "unexpected";

/** Marks are what both the video and the diagram draw over the squares. */
export interface Marks {
  /** A square has one mark: the most urgent. */
  squares: [square: string, kind: SquareMark][];
  arrows: { from: string; to: string; kind: Arrow["kind"] | "asked" }[];
}

export function marks({ snapshot, asked }: State): Marks {
  if (!snapshot) return { squares: [], arrows: [] };
  const { expect, flag, problems } = snapshot;
  const kinds = new Map<string, SquareMark>();
  const mark = (kind: SquareMark, ...lists: (string[] | undefined)[]) => {
    for (const square of lists.flatMap((list) => list ?? [])) kinds.set(square, kind);
  };
  mark("last-move", lastSquares(snapshot));
  // Until a camera is chosen, koi may be judging the set-up through the wrong one.
  if (snapshot.setup.stage !== "camera" || flag) {
    mark("troubled", ...problems.map(({ squares }) => squares));
    mark("expected", expect.squares);
    mark("flagged", flag?.squares);
    mark("missing", expect.missing, flag?.missing);
    mark("unexpected", expect.unexpected, flag?.unexpected);
  }
  const arrows: Marks["arrows"] = [...snapshot.arrows];
  if (asked && snapshot.demo?.busy) arrows.push({ ...asked, kind: "asked" });
  return { squares: [...kinds], arrows };
}
