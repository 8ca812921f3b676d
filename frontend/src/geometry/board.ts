// Shapes on the board's own plane, measured in squares: a1's outer corner is (0,0) and h8's is (8,8).
import type { Point } from "./homography";

export const files = "abcdefgh";

/** A graveyard's slot is named as a square one step past the edge: on rank 0 or 9, or on file z or i. */
export function centre(square: string): Point {
  return [`z${files}i`.indexOf(square.charAt(0)) - 0.5, Number(square.charAt(1)) - 0.5];
}

export function squareAt([x, y]: Point): string | null {
  return x >= 0 && x < 8 && y >= 0 && y < 8 ? `${files.charAt(Math.floor(x))}${Math.floor(y) + 1}` : null;
}

/** The square among `squares` whose centre is closest to a point, if one is within `reach`. */
export function nearestSquare([x, y]: Point, squares: Iterable<string>, reach: number): string | null {
  let nearest: string | null = null;
  let least = reach;
  for (const square of squares) {
    const [cx, cy] = centre(square);
    const distance = Math.hypot(cx - x, cy - y);
    if (distance < least) [nearest, least] = [square, distance];
  }
  return nearest;
}

export function squareOutline(square: string, inset = 0): Point[] {
  const [x, y] = centre(square);
  const half = 0.5 - inset;
  return [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
  ];
}

export function diagonals(square: string, inset: number): Point[][] {
  const corners = squareOutline(square, inset);
  return [0, 1].map((parity) => corners.filter((_, index) => index % 2 === parity));
}

/** A circle within a square. It is a polygon, so that it takes the camera's perspective like the rest. */
export function ringOutline(square: string, radius: number): Point[] {
  const sides = 24;
  const [x, y] = centre(square);
  return Array.from({ length: sides }, (_, side): Point => {
    const angle = (2 * Math.PI * side) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** The fourteen lines between the squares. */
export const gridLines: Point[][] = [1, 2, 3, 4, 5, 6, 7].flatMap((at): Point[][] => [
  [
    [at, 0],
    [at, 8],
  ],
  [
    [0, at],
    [8, at],
  ],
]);

/** The tail starts clear of the piece, so that one can see what is to be moved. */
const arrow = { tail: 0.28, shaft: 0.1, head: 0.29, headLength: 0.44 };

export function arrowOutline(from: string, to: string): Point[] {
  const [x, y] = centre(from);
  const [tipX, tipY] = centre(to);
  const length = Math.hypot(tipX - x, tipY - y);
  if (length === 0) return [];
  const [dx, dy] = [(tipX - x) / length, (tipY - y) / length];
  const at = (along: number, across: number): Point => [x + along * dx - across * dy, y + along * dy + across * dx];
  const neck = length - arrow.headLength;
  return [
    at(arrow.tail, arrow.shaft),
    at(neck, arrow.shaft),
    at(neck, arrow.head),
    at(length, 0),
    at(neck, -arrow.head),
    at(neck, -arrow.shaft),
    at(arrow.tail, -arrow.shaft),
  ];
}
