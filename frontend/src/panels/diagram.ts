import type { Config } from "@lichess-org/chessground/config";
import type { DrawBrushes } from "@lichess-org/chessground/draw";
import type { Color, Dests, Key } from "@lichess-org/chessground/types";
import { element, whenChanged } from "../dom";
import { marks } from "../marks";
import { parseUci } from "../notation";
import type { Panel, State } from "../state";
import { createGround } from "./ground";
import { play } from "./play";

/** The same colours as the arrows on the video, which take them from the style sheet. */
function brushes(): Partial<DrawBrushes> {
  const style = getComputedStyle(document.documentElement);
  const brush = (key: string, variable: string, lineWidth: number) => {
    return { key, color: style.getPropertyValue(variable).trim(), opacity: 1, lineWidth };
  };
  return { move: brush("move", "--koi", 11), extra: brush("extra", "--gold", 9), asked: brush("asked", "--deep", 6) };
}

function destinations(legal: string[]): Dests {
  const dests: Dests = new Map();
  for (const { from, to } of legal.map(parseUci))
    dests.set(from as Key, [...(dests.get(from as Key) ?? []), to as Key]);
  return dests;
}

function configure(state: State): Config {
  const { snapshot, connection } = state;
  const { squares, arrows } = marks(state);
  const legal = connection === "online" && snapshot ? snapshot.legal : [];
  return {
    fen: snapshot?.fen ?? "8/8/8/8/8/8/8/8",
    turnColor: snapshot?.turn ?? "white",
    check: snapshot?.check ?? false,
    highlight: { custom: new Map(squares as [Key, string][]) },
    movable: { color: legal.length ? snapshot?.turn : undefined, dests: destinations(legal) },
    drawable: { autoShapes: arrows.map(({ from, to, kind }) => ({ orig: from as Key, dest: to as Key, brush: kind })) },
  };
}

/** The position as koi believes it to be. A dragged piece goes back unless a snapshot says otherwise. */
export const diagram: Panel = (app) => {
  const host = element("diagram", HTMLElement);
  const ground = createGround(host, {
    highlight: { lastMove: false },
    movable: { free: false, rookCastle: true, events: { after: (from, to) => void dropped(from, to) } },
    drawable: { enabled: false, brushes: brushes() as DrawBrushes },
  });

  function draw(): void {
    const state = app.state();
    ground.set(configure(state));
    host.setAttribute("aria-label", state.snapshot ? `Diagram of the position ${state.snapshot.fen}` : "Diagram");
  }

  async function dropped(from: string, to: string): Promise<void> {
    // On a real board koi answers at once, so the piece waits where it was dropped rather than flickering.
    if (app.state().snapshot?.demo) draw();
    await play(app, { from, to });
    draw();
  }

  element("flip", HTMLButtonElement).addEventListener("click", () => ground.toggleOrientation());
  const seat = whenChanged((orientation: Color) => ground.set({ orientation }));
  const redraw = whenChanged<unknown>(draw);

  return (state) => {
    const { snapshot, connection } = state;
    seat(snapshot?.engine.plays === "white" ? "black" : "white");
    redraw([connection, snapshot?.fen, snapshot?.legal, marks(state)]);
  };
};
