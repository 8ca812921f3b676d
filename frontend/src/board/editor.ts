import { element, onSubmit, radios, setText } from "../dom";
import { drawablePlacement, initialPlacement } from "../notation";
import type { Panel } from "../state";
import { createGround } from "./ground";
import { bindPalette } from "./palette";
import { orientation } from "./position";

const opening = "koi:edit";

/** Opens Edit board on the game's position, or on koi's guess at the real one. */
export function openEditor(guess?: string): void {
  element("editor", HTMLDialogElement).dispatchEvent(new CustomEvent(opening, { detail: guess }));
}

/**
 * Edit board. The FEN field is what gets sent: editing the board rewrites it as placement and side,
 * from which koi infers the castling rights, and a pasted FEN goes as it is.
 */
export const editor: Panel = (app) => {
  const dialog = element("editor", HTMLDialogElement);
  const form = element("editor-form", HTMLFormElement);
  const host = element("editor-board", HTMLElement);
  const fen = element("editor-fen", HTMLInputElement);
  const error = element("editor-error", HTMLElement);
  const side = radios(form, "side");
  const ground = createGround(host, {
    animation: { enabled: false },
    highlight: { lastMove: false },
    movable: { free: true, color: "both" },
    draggable: { deleteOnDropOff: true },
    events: { change: writeFen },
  });
  const resetPalette = bindPalette(host, ground, writeFen);
  const close = () => dialog.close();

  function writeFen(): void {
    fen.value = `${ground.getFen()} ${side.value}`;
    setText(error, "");
  }

  function show(text: string): void {
    const placement = drawablePlacement(text);
    if (placement) ground.set({ fen: placement });
    const turn = text.trim().split(/\s+/)[1];
    if (turn === "w" || turn === "b") side.value = turn;
  }

  function load(text: string): void {
    show(text);
    writeFen();
  }

  function begin(guess?: string): void {
    element("editor-guess", HTMLElement).hidden = !guess;
    dialog.showModal();
    ground.set({ orientation: orientation(app.state()) });
    resetPalette();
    load(guess ?? app.state().snapshot?.fen ?? initialPlacement);
    // A guess goes whole unless it is edited, since it knows which castling rights were lost.
    if (guess) fen.value = guess;
    // It could not measure itself while the dialog was closed.
    ground.redrawAll();
  }

  dialog.addEventListener(opening, (event) => begin((event as CustomEvent<string | null>).detail ?? undefined));
  fen.addEventListener("input", () => show(fen.value));
  fen.addEventListener("focus", () => fen.select());
  element("editor-side", HTMLElement).addEventListener("change", writeFen);
  element("editor-clear", HTMLButtonElement).addEventListener("click", () => load("8/8/8/8/8/8/8/8"));
  element("editor-initial", HTMLButtonElement).addEventListener("click", () => load(`${initialPlacement} w`));
  element("editor-cancel", HTMLButtonElement).addEventListener("click", close);
  onSubmit(form, error, () => app.send({ type: "edit", fen: fen.value.trim() }), close);

  return () => {};
};
