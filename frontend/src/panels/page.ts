import { element, setText } from "../dom";
import type { Connection, Panel } from "../state";

const labels: Record<Connection, string> = {
  connecting: "Connecting",
  online: "Connected",
  reconnecting: "Reconnecting",
  locked: "",
};

/** Chooses between the game and the page that asks for the link, and shows the connection. */
export const page: Panel = () => {
  const game = element("game", HTMLElement);
  const locked = element("locked", HTMLElement);
  const label = element("connection", HTMLElement);

  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }

  return ({ connection, snapshot, draft }) => {
    game.hidden = connection === "locked";
    locked.hidden = connection !== "locked";
    game.dataset.connection = connection;
    game.classList.toggle("calibrating", draft !== null);
    game.classList.toggle("demo", Boolean(snapshot?.demo));
    setText(label, labels[connection]);
    if (connection === "locked") for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  };
};
