import { createSvg, element, whenChanged } from "../dom";
import { arrowOutline, centre, diagonals, gridLines, ringOutline, squareOutline } from "../geometry/board";
import { boardToSource, quad, shape } from "../geometry/corners";
import { shownPart } from "../geometry/frame";
import { type Homography, project } from "../geometry/homography";
import type { Panel } from "../state";
import type { Corners } from "../wire";
import { type Marks, marks, type SquareMark } from "./marks";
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
    const { x, y, width, height } = shownPart(snapshot);
    resize(`${x} ${y} ${width} ${height}`);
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

function markShapes(view: Homography, { squares, arrows, scores }: Marks): SVGElement[] {
  return [
    ...squares.flatMap(([square, kind]) => squareShapes(view, square, kind)),
    ...arrows.map(({ from, to, kind }) => boardShape(view, arrowOutline(from, to), `arrow ${kind}`)),
    ...scores.map(({ square, text }) => squareText(view, square, text, "score")),
  ];
}

/** The kinds differ in shape as well as in colour. */
function squareShapes(view: Homography, square: string, kind: SquareMark): SVGElement[] {
  const outline = kind === "troubled" || kind === "hinted" ? ringOutline(square, 0.44) : squareOutline(square, 0.04);
  const cross = kind === "unexpected" ? diagonals(square, 0.04) : [];
  return [boardShape(view, outline, kind), ...cross.map((line) => boardShape(view, line, "cross"))];
}

function homeSquare(view: Homography): SVGElement[] {
  return [boardShape(view, squareOutline("a1"), "home"), squareText(view, "a1", "a1", "")];
}

/** Upright text, sized to its square as the camera sees it. */
function squareText(view: Homography, square: string, text: string, className: string): SVGElement {
  const [file, rank] = centre(square);
  const [x, y] = project(view, [file, rank]);
  const [nextX, nextY] = project(view, [file + 1, rank + 1]);
  return createSvg("text", { x, y, class: className, "font-size": Math.hypot(nextX - x, nextY - y) * 0.3 }, text);
}
