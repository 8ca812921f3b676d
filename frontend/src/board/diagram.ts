import type { Config } from "@lichess-org/chessground/config";
import type { DrawBrushes, DrawShape } from "@lichess-org/chessground/draw";
import type { Dests, Key } from "@lichess-org/chessground/types";
import { scorePiece } from "../coach/scoring";
import { create, element, setText, whenChanged } from "../dom";
import { centre } from "../geometry/board";
import { parseUci, type Side } from "../notation";
import type { Panel, State } from "../state";
import { createGround } from "./ground";
import { type Marks, marks } from "./marks";
import { play } from "./play";
import { orientation, positionInWords } from "./position";

/** The same colours as the arrows on the video, which take them from the style sheet. */
function brushes(): Partial<DrawBrushes> {
  const style = getComputedStyle(document.documentElement);
  const widths = { move: 13, extra: 9, best: 13, threat: 7, asked: 6 };
  const brush = ([key, lineWidth]: [string, number]) => {
    return [key, { key, color: style.getPropertyValue(`--arrow-${key}`).trim(), opacity: 1, lineWidth }];
  };
  return Object.fromEntries(Object.entries(widths).map(brush));
}

function destinations(legal: string[]): Dests {
  const dests: Dests = new Map();
  for (const { from, to } of legal.map(parseUci))
    dests.set(from as Key, [...(dests.get(from as Key) ?? []), to as Key]);
  return dests;
}

/** A threat often runs one square, from piece to piece, so it is slim and has a white edge. */
function arrowShape({ from, to, kind }: Marks["arrows"][number]): DrawShape {
  const modifiers = kind === "threat" ? { hilite: "#fff" } : undefined;
  return { orig: from as Key, dest: to as Key, brush: kind, modifiers };
}

function configure(state: State): Config {
  const { snapshot, connection, view } = state;
  const { squares, arrows } = marks(state);
  const legal = connection === "online" && snapshot && view !== "watch" ? snapshot.legal : [];
  return {
    fen: snapshot?.fen ?? "8/8/8/8/8/8/8/8",
    orientation: orientation(state),
    turnColor: snapshot?.turn ?? "white",
    check: snapshot?.check ?? false,
    highlight: { custom: new Map(squares.filter(([name]) => /^[a-h][1-8]$/.test(name)) as [Key, string][]) },
    movable: { color: legal.length ? snapshot?.turn : undefined, dests: destinations(legal) },
    drawable: { autoShapes: arrows.map(arrowShape) },
  };
}

function scoreLabel({ square, text, grade }: Marks["scores"][number], bottom: Side): HTMLElement {
  const [x, y] = centre(square);
  const label = create("span", "square-score", text);
  label.dataset.grade = grade ?? "";
  label.style.left = `${12.5 * (bottom === "white" ? x : 8 - x)}%`;
  label.style.top = `${12.5 * (bottom === "white" ? 8 - y : y)}%`;
  return label;
}

/** The position as koi believes it to be. A dragged piece goes back unless a snapshot says otherwise. */
export const diagram: Panel = (app) => {
  const labels = element("diagram-scores", HTMLElement);
  const text = element("position", HTMLElement);
  const ground = createGround(element("diagram", HTMLElement), {
    highlight: { lastMove: false },
    movable: { free: false, rookCastle: true, events: { after: (from, to) => void dropped(from, to) } },
    drawable: { enabled: false, brushes: brushes() as DrawBrushes },
    events: { select: (square) => void scorePiece(app, square) },
  });

  function draw(): void {
    const state = app.state();
    ground.set(configure(state));
    labels.replaceChildren(...marks(state).scores.map((score) => scoreLabel(score, orientation(state))));
    setText(text, state.snapshot ? positionInWords(state.snapshot.fen) : "");
  }

  async function dropped(from: string, to: string): Promise<void> {
    // On a real board koi answers at once, so the piece waits where it was dropped rather than flickering.
    if (app.state().snapshot?.demo) draw();
    await play(app, { from, to });
    draw();
  }

  element("flip", HTMLButtonElement).addEventListener("click", () => app.update({ flipped: !app.state().flipped }));
  const redraw = whenChanged<unknown>(draw);
  // chessground cannot measure itself while it is out of view.
  const remeasure = whenChanged<unknown>(() => ground.redrawAll());

  return (state) => {
    const { snapshot, connection, view, draft } = state;
    remeasure([view, !draft, snapshot?.mode]);
    redraw([connection, view, orientation(state), snapshot?.fen, snapshot?.legal, marks(state)]);
  };
};
