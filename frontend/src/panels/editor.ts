import { element, onSubmit, setText } from "../dom";
import { drawablePlacement, initialPlacement } from "../notation";
import type { Panel } from "../state";
import { createGround } from "./ground";
import { bindPalette } from "./palette";

/**
 * Edit board. The FEN field is what gets sent: editing the board rewrites it as placement and side,
 * from which koi infers the castling rights, and a pasted FEN goes as it is.
 */
export const editor: Panel = (app) => {
  const dialog = element("editor", HTMLDialogElement);
  const form = element("editor-form", HTMLFormElement);
  const open = element("open-editor", HTMLButtonElement);
  const host = element("editor-board", HTMLElement);
  const fen = element("editor-fen", HTMLInputElement);
  const error = element("editor-error", HTMLElement);
  const side = form.elements.namedItem("side") as RadioNodeList;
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
    const flipped = element("diagram", HTMLElement).classList.contains("orientation-black");
    ground.set({ orientation: flipped ? "black" : "white" });
    resetPalette();
    load(guess ?? app.state().snapshot?.fen ?? initialPlacement);
    // A guess goes whole unless it is edited, since it knows which castling rights were lost.
    if (guess) fen.value = guess;
    // It could not measure itself while the dialog was closed.
    ground.redrawAll();
  }

  open.addEventListener("click", () => begin());
  element("offer-real", HTMLButtonElement).addEventListener("click", () => begin(app.state().snapshot?.flag?.fen));
  fen.addEventListener("input", () => show(fen.value));
  fen.addEventListener("focus", () => fen.select());
  element("editor-side", HTMLElement).addEventListener("change", writeFen);
  element("editor-clear", HTMLButtonElement).addEventListener("click", () => load("8/8/8/8/8/8/8/8"));
  element("editor-initial", HTMLButtonElement).addEventListener("click", () => load(`${initialPlacement} w`));
  element("editor-cancel", HTMLButtonElement).addEventListener("click", close);
  onSubmit(form, error, () => app.send({ type: "edit", fen: fen.value.trim() }), close);

  return ({ connection }) => {
    open.disabled = connection !== "online";
  };
};
