import { element } from "../dom";
import { type CornerName, cornerNames } from "../geometry/corners";
import { clampInto, screenToSource } from "../geometry/frame";
import type { Point } from "../geometry/homography";
import type { App, Panel } from "../state";
import { type Magnifier, magnifier } from "./magnifier";

const nudges: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const shiftNudge = 10;
/** The screen pixels that a name needs between its corner and the picture's edge. */
const nameRoom = 24;

/** The four corners of the calibration, moved by finger, mouse or arrow keys. */
export const handles: Panel = (app) => {
  const video = element("video", HTMLVideoElement);
  const lens = magnifier(video);
  const buttons = cornerNames.map((name) => ({ name, button: bindHandle(app, name, video, lens) }));

  return ({ draft, snapshot }) => {
    if (!draft || !snapshot) {
      lens.hide();
      return;
    }
    for (const { name, button } of buttons) {
      // A corner saved for a larger picture must stay within reach.
      const [x, y] = clampInto(draft[name], snapshot.camera);
      button.style.left = `${(100 * x) / snapshot.camera.width}%`;
      button.style.top = `${(100 * y) / snapshot.camera.height}%`;
      button.classList.toggle("name-above", nameAbove(y / snapshot.camera.height, video.clientHeight));
    }
  };
};

/** A name goes outside the board, clear of the shaded square, unless the picture's edge would cut it off. */
function nameAbove(fraction: number, height: number): boolean {
  return fraction < 0.5 ? fraction * height >= nameRoom : (1 - fraction) * height < nameRoom;
}

function bindHandle(app: App, name: CornerName, video: HTMLVideoElement, lens: Magnifier): HTMLButtonElement {
  const button = element(`corner-${name}`, HTMLButtonElement);
  // The corner keeps its distance from the pointer, rather than jumping under the finger.
  let grip: { pointer: number; offset: Point } | null = null;

  function move(to: (corner: Point) => Point): void {
    const { draft, snapshot } = app.state();
    if (!draft || !snapshot) return;
    const point = clampInto(to(clampInto(draft[name], snapshot.camera)), snapshot.camera);
    app.update({ draft: { ...draft, [name]: point } });
    lens.show(point, snapshot.camera);
  }

  function pointed({ clientX, clientY }: PointerEvent): Point {
    const camera = app.state().snapshot?.camera;
    return camera ? screenToSource([clientX, clientY], video.getBoundingClientRect(), camera) : [0, 0];
  }

  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    button.focus({ preventScroll: true });
    const [x, y] = pointed(event);
    move((corner) => {
      grip = { pointer: event.pointerId, offset: [corner[0] - x, corner[1] - y] };
      return corner;
    });
  });
  button.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const [dx, dy] = grip.offset;
    const [x, y] = pointed(event);
    move(() => [x + dx, y + dy]);
  });
  button.addEventListener("lostpointercapture", () => {
    grip = null;
    lens.hide();
  });
  button.addEventListener("keydown", (event) => {
    const nudge = nudges[event.key];
    if (!nudge) return;
    event.preventDefault();
    const step = event.shiftKey ? shiftNudge : 1;
    move(([x, y]) => [x + nudge[0] * step, y + nudge[1] * step]);
  });
  button.addEventListener("blur", () => grip || lens.hide());
  return button;
}
