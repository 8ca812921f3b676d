import type { Api } from "@lichess-org/chessground/api";
import type { Color, Key, MouchEvent, Piece, Role } from "@lichess-org/chessground/types";
import { element } from "../dom";

type Tool = Piece | "move" | "erase";

function toolOf({ dataset: { tool, color, role } }: HTMLElement): Tool {
  return tool === "move" || tool === "erase" ? tool : { color: color as Color, role: role as Role };
}

/**
 * Binds the editor's palette. A piece is dragged from it, or chosen and then tapped onto squares.
 * Pieces on the board can be dragged whatever is chosen. Returns a function that puts the chosen tool down.
 */
export function bindPalette(host: HTMLElement, ground: Api, changed: () => void): () => void {
  const buttons = [...element("palette", HTMLElement).querySelectorAll("button")];
  let tool: Tool = "move";
  let pressed: Key | undefined;

  function choose(chosen: HTMLElement | undefined): void {
    tool = chosen ? toolOf(chosen) : "move";
    for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
    ground.selectSquare(null);
    ground.set({ selectable: { enabled: tool === "move" } });
  }

  function paint(key: Key): void {
    if (tool === "move") return;
    const old = ground.state.pieces.get(key);
    const piece = tool === "erase" || (old?.color === tool.color && old.role === tool.role) ? undefined : { ...tool };
    ground.cancelMove();
    ground.setPieces(new Map([[key, piece]]));
    changed();
  }

  for (const button of buttons) {
    const own = toolOf(button);
    button.addEventListener("click", () => choose(button));
    if (typeof own === "string") continue;
    const lift = (event: Event) => {
      event.preventDefault();
      choose(button);
      ground.dragNewPiece({ ...own }, event as MouchEvent, true);
    };
    button.addEventListener("mousedown", lift);
    button.addEventListener("touchstart", lift, { passive: false });
  }

  const keyAt = ({ clientX, clientY }: PointerEvent) => ground.getKeyAtDomPos([clientX, clientY]);
  host.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0 ? keyAt(event) : undefined;
  });
  addEventListener("pointerup", (event) => {
    if (pressed && pressed === keyAt(event)) paint(pressed);
    pressed = undefined;
  });

  return () => choose(buttons.find((button) => toolOf(button) === "move"));
}
