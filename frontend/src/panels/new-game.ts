import { sentence } from "../describe";
import { element, onSubmit, setText, whenChanged, withCommands } from "../dom";
import type { App, Panel } from "../state";
import type { Engine } from "../wire";

function opponents(): RadioNodeList {
  return element("new-game-form", HTMLFormElement).elements.namedItem("engine") as RadioNodeList;
}

export function openNewGame(app: App): void {
  const engine = app.state().snapshot?.engine;
  element("new-game-form", HTMLFormElement).reset();
  setText(element("new-game-error", HTMLElement), "");
  opponents().value = !engine || engine.state === "missing" ? "none" : engine.plays;
  element("new-game", HTMLDialogElement).showModal();
}

export const newGame: Panel = (app) => {
  const dialog = element("new-game", HTMLDialogElement);
  const open = element("open-new-game", HTMLButtonElement);
  const fen = element("new-game-fen", HTMLInputElement);
  const problem = element("new-game-engine", HTMLElement);
  const close = () => dialog.close();

  open.addEventListener("click", () => openNewGame(app));
  element("new-game-cancel", HTMLButtonElement).addEventListener("click", close);
  const send = () =>
    app.send({ type: "new_game", engine: opponents().value as Engine["plays"], fen: fen.value.trim() });
  onSubmit(element("new-game-form", HTMLFormElement), element("new-game-error", HTMLElement), send, close);

  const explain = whenChanged((line: string) => problem.replaceChildren(...withCommands(sentence(line))));

  return ({ connection, snapshot }) => {
    open.disabled = connection !== "online";
    explain(snapshot?.engine.problem ?? "");
  };
};
