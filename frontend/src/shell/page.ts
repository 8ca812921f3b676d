import { element, setText, whenChanged } from "../dom";
import { browserToken } from "../net/token";
import type { Connection, Panel } from "../state";

const labels: Record<Connection, string> = {
  connecting: "Connecting",
  online: "Connected",
  reconnecting: "Reconnecting",
  locked: "This board is private",
  refused: "This link does not work",
};

/** Chooses between the board and the page that asks for a link, and shows the parts meant for this view and role. */
export const page: Panel = (app) => {
  const root = element("app", HTMLElement);
  const locked = element("locked", HTMLElement);
  const lockedTitle = element("locked-title", HTMLElement);
  const ownLink = element("locked-own", HTMLButtonElement);
  const label = element("connection", HTMLElement);

  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
  ownLink.addEventListener("click", () => app.useToken(browserToken() || null));

  // A part lists its views and roles in the shell. A class hides it, so that `hidden` stays its own panel's.
  const showParts = whenChanged(([view, role]: [string, string]) => {
    const admits = (list: string | undefined, name: string) => !list || list.split(" ").includes(name);
    for (const part of document.querySelectorAll<HTMLElement>("[data-views], [data-roles]")) {
      part.classList.toggle("elsewhere", !admits(part.dataset.views, view) || !admits(part.dataset.roles, role));
    }
    Object.assign(root.dataset, { view, role });
  });

  const showConnection = whenChanged((connection: Connection) => {
    root.hidden = connection === "locked" || connection === "refused";
    locked.hidden = !root.hidden;
    root.dataset.connection = locked.dataset.connection = connection;
    setText(root.hidden ? lockedTitle : label, labels[connection]);
    if (!root.hidden) return;
    ownLink.hidden = !browserToken();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    lockedTitle.focus();
  });

  return ({ connection, snapshot, draft, view }) => {
    showConnection(connection);
    // Calibration takes the place of whichever view it was opened from.
    showParts([draft ? "calibrate" : view, snapshot?.role ?? ""]);
    root.dataset.mode = snapshot?.mode ?? "";
    root.classList.toggle("calibrating", draft !== null);
    root.classList.toggle("demo", Boolean(snapshot?.demo));
  };
};
