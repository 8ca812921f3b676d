import { createSvg, element, whenChanged } from "../dom";
import { arrowOutline, centre, diagonals, gridLines, ringOutline, squareOutline } from "../geometry/board";
import { boardToSource, quad, shape } from "../geometry/corners";
import { type Homography, project } from "../geometry/homography";
import { type Marks, marks, type SquareMark } from "../marks";
import type { Panel } from "../state";
import type { Corners } from "../wire";
import { boardShape, sourceShape } from "./shapes";

interface Scene {
  corners: Corners | null;
  /** Null while calibrating, when only the grid and a1 matter. */
  marks: Marks | null;
}

/** Lays the grid and the marks over the video. The SVG's units are the source's pixels. */
export const overlay: Panel = () => {
  const svg = element("overlay", SVGSVGElement);
  const layer = element("overlay-board", SVGGElement);
  const resize = whenChanged((viewBox: string) => svg.setAttribute("viewBox", viewBox));
  const draw = whenChanged((scene: Scene) => layer.replaceChildren(...shapes(scene)));

  return (state) => {
    const { snapshot, draft } = state;
    if (!snapshot?.camera.width) {
      draw({ corners: null, marks: null });
      return;
    }
    resize(`0 0 ${snapshot.camera.width} ${snapshot.camera.height}`);
    draw({ corners: draft ?? snapshot.corners, marks: draft ? null : marks(state) });
  };
};

function shapes({ corners, marks }: Scene): SVGElement[] {
  if (!corners) return [];
  const form = shape(corners);
  const edge = sourceShape(quad(corners), `edge ${form}`);
  if (form === "crossed") return [edge];
  const view = boardToSource(corners);
  const grid = gridLines.map((line) => boardShape(view, line, "grid"));
  return [...grid, edge, ...(marks ? markShapes(view, marks) : homeSquare(view))];
}

function markShapes(view: Homography, { squares, arrows }: Marks): SVGElement[] {
  return [
    ...squares.flatMap(([square, kind]) => squareShapes(view, square, kind)),
    ...arrows.map(({ from, to, kind }) => boardShape(view, arrowOutline(from, to), `arrow ${kind}`)),
  ];
}

/** The kinds differ in shape as well as in colour. */
function squareShapes(view: Homography, square: string, kind: SquareMark): SVGElement[] {
  const outline = kind === "troubled" ? ringOutline(square, 0.44) : squareOutline(square, 0.04);
  const cross = kind === "unexpected" ? diagonals(square, 0.04) : [];
  return [boardShape(view, outline, kind), ...cross.map((line) => boardShape(view, line, "cross"))];
}

function homeSquare(view: Homography): SVGElement[] {
  const [x, y] = project(view, centre("a1"));
  const [nextX, nextY] = project(view, centre("b2"));
  const size = Math.hypot(nextX - x, nextY - y) * 0.3;
  return [boardShape(view, squareOutline("a1"), "home"), createSvg("text", { x, y, "font-size": size }, "a1")];
}
