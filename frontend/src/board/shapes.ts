import { createSvg } from "../dom";
import { type Homography, type Point, project } from "../geometry/homography";

/** A polygon of the board's plane, as the camera sees it. */
export function boardShape(view: Homography, outline: Point[], className: string): SVGElement {
  return sourceShape(
    outline.map((point) => project(view, point)),
    className,
  );
}

export function sourceShape(outline: Point[], className: string): SVGElement {
  const points = outline.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  return createSvg("polygon", { points, class: className });
}
