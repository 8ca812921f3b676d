import type { Corners } from "../wire";
import type { Size } from "./frame";
import { type Homography, type Point, type Quad, squareToQuad } from "./homography";

export type CornerName = keyof Corners;
export const cornerNames: CornerName[] = ["a1", "h1", "h8", "a8"];

export function quad({ a1, h1, h8, a8 }: Corners): Quad {
  return [a1, h1, h8, a8];
}

/** From the board's plane to the source's pixels. It means nothing for crossed corners. */
export function boardToSource(corners: Corners): Homography {
  return squareToQuad(8, quad(corners));
}

/** "crossed" covers every outline that is not convex; "mirrored" is a board seen from below. */
export type Shape = "good" | "mirrored" | "crossed";

export function shape({ a1, h1, h8, a8 }: Corners): Shape {
  const turns = [turn(a1, h1, h8), turn(h1, h8, a8), turn(h8, a8, a1), turn(a8, a1, h1)];
  // A picture's y runs downwards, so an anticlockwise turn is negative.
  if (turns.every((value) => value < 0)) return "good";
  return turns.every((value) => value > 0) ? "mirrored" : "crossed";
}

function turn([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number {
  return (bx - ax) * (cy - by) - (by - ay) * (cx - bx);
}

/** Keeps the four points, and passes each name on to the next one clockwise. */
export function rotate({ a1, h1, h8, a8 }: Corners): Corners {
  return { a1: a8, h1: a1, h8: h1, a8: h8 };
}

/** A square in the middle of the picture, with White at the bottom, to start dragging from. */
export function startingCorners({ width, height }: Size): Corners {
  const half = Math.min(width, height) * 0.35;
  const [left, right, top, bottom] = [width / 2 - half, width / 2 + half, height / 2 - half, height / 2 + half];
  return { a1: [left, bottom], h1: [right, bottom], h8: [right, top], a8: [left, top] };
}
