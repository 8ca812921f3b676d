import { lastSquares } from "./notation";
import type { State } from "./state";
import type { Arrow } from "./wire";

/** Marks are what both the video and the diagram draw over the squares. */
export interface Marks {
  /** A square has one mark: the most urgent. */
  squares: [square: string, kind: "last-move" | "expected" | "flagged"][];
  arrows: { from: string; to: string; kind: Arrow["kind"] | "asked" }[];
}

export function marks({ snapshot, asked }: State): Marks {
  if (!snapshot) return { squares: [], arrows: [] };
  const kinds = new Map<string, Marks["squares"][number][1]>();
  for (const square of lastSquares(snapshot)) kinds.set(square, "last-move");
  for (const square of snapshot.expect.squares) kinds.set(square, "expected");
  for (const square of snapshot.flag?.squares ?? []) kinds.set(square, "flagged");
  const arrows: Marks["arrows"] = [...snapshot.arrows];
  if (asked && snapshot.demo?.busy) arrows.push({ ...asked, kind: "asked" });
  return { squares: [...kinds], arrows };
}
