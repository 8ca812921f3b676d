export type Point = [x: number, y: number];
export type Quad = [Point, Point, Point, Point];

/** Homography is a 3x3 matrix, row by row, that maps one plane to another as a camera does. */
export type Homography = [number, number, number, number, number, number, number, number, number];

/** Maps (0,0), (side,0), (side,side) and (0,side) to the four points of a convex quad. */
export function squareToQuad(side: number, [[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Quad): Homography {
  const skewX = x0 - x1 + x2 - x3;
  const skewY = y0 - y1 + y2 - y3;
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  // biome-ignore format: a matrix
  return [
    x1 - x0 + g * x1, x3 - x0 + h * x3, x0 * side,
    y1 - y0 + g * y1, y3 - y0 + h * y3, y0 * side,
    g, h, side,
  ];
}

export function project([a, b, c, d, e, f, g, h, i]: Homography, [x, y]: Point): Point {
  const w = g * x + h * y + i;
  return [(a * x + b * y + c) / w, (d * x + e * y + f) / w];
}

/** The adjugate serves as the inverse, because a homography's scale does not matter. */
export function invert([a, b, c, d, e, f, g, h, i]: Homography): Homography {
  // biome-ignore format: a matrix
  return [
    e * i - f * h, c * h - b * i, b * f - c * e,
    f * g - d * i, a * i - c * g, c * d - a * f,
    d * h - e * g, b * g - a * h, a * e - b * d,
  ];
}
