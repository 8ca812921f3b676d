import { read } from "@lichess-org/chessground/fen";
import type { Key } from "@lichess-org/chessground/types";
import { element } from "../dom";
import { nearestSquare, squareAt, squareOutline } from "../geometry/board";
import { boardToSource } from "../geometry/corners";
import { screenToSource } from "../geometry/frame";
import { invert, type Point, project } from "../geometry/homography";
import type { Panel } from "../state";
import { play } from "./play";
import { boardShape } from "./shapes";

/** In squares. A piece leans out of its square in the picture, and people take it by the head. */
const reach = 0.9;
/** In screen pixels: a press that strays less than this is a tap. */
const tapSlop = 6;

/** In the demo, lets the visitor move any simulated piece anywhere, by dragging or tapping on the video. */
export const hand: Panel = (app) => {
  const video = element("video", HTMLVideoElement);
  const layer = element("overlay-hand", SVGGElement);
  const carried = element("carried", HTMLElement);
  let held: string | null = null;
  let press: { at: Point; dragged: boolean; again: boolean } | null = null;
  let wasBusy = false;

  function rig() {
    const { snapshot, draft, connection, view } = app.state();
    if (!snapshot?.demo || !snapshot.corners || draft || view === "watch" || connection !== "online") return null;
    return { pieces: read(snapshot.demo.board), view: boardToSource(snapshot.corners), camera: snapshot.camera };
  }

  function locate({ clientX, clientY }: PointerEvent): { square: string | null; piece: string | null } {
    const now = rig();
    if (!now) return { square: null, piece: null };
    const pixel = screenToSource([clientX, clientY], video.getBoundingClientRect(), now.camera);
    const point = project(invert(now.view), pixel);
    return { square: squareAt(point), piece: nearestSquare(point, now.pieces.keys(), reach) };
  }

  function highlight(...squares: (string | null)[]): void {
    const view = rig()?.view;
    const shapes = squares.flatMap((square) => (view && square ? boardShape(view, squareOutline(square), "held") : []));
    layer.replaceChildren(...shapes);
  }

  function carry({ clientX, clientY }: PointerEvent): void {
    const piece = rig()?.pieces.get(held as Key);
    if (!piece) return;
    carried.hidden = false;
    carried.firstElementChild?.setAttribute("class", `${piece.color} ${piece.role}`);
    carried.style.transform = `translate(${clientX}px, ${clientY}px)`;
  }

  /** Lets go of the piece, over `to` or, with null, where it stood. */
  function release(to: string | null): void {
    if (held && to && to !== held) void play(app, { from: held, to });
    held = press = null;
    carried.hidden = true;
    highlight();
  }

  video.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const { square, piece } = locate(event);
    if (held && square !== held) {
      release(square);
    } else if (piece) {
      press = { at: [event.clientX, event.clientY], dragged: false, again: piece === held };
      held = piece;
      video.setPointerCapture(event.pointerId);
      highlight(held);
    }
  });
  video.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const { square, piece } = locate(event);
    video.classList.toggle("grabbable", Boolean(held ?? piece));
    if (press) press.dragged ||= Math.hypot(event.clientX - press.at[0], event.clientY - press.at[1]) > tapSlop;
    if (press?.dragged) carry(event);
    if (held) highlight(held, square);
  });
  video.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    if (press?.dragged) release(locate(event).square);
    else if (press?.again) release(null);
    press = null;
  });
  video.addEventListener("pointercancel", () => release(null));
  // Only a touch on a piece is kept from scrolling the page.
  video.addEventListener("touchstart", (event) => press && event.preventDefault(), { passive: false });

  return ({ snapshot, asked }) => {
    if (held && !rig()?.pieces.has(held as Key)) release(null);
    const busy = snapshot?.demo?.busy ?? false;
    if (asked && wasBusy && !busy) queueMicrotask(() => app.update({ asked: null }));
    wasBusy = busy;
  };
};
