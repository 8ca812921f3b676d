import { button, element, setText, whenChanged } from "../dom";
import type { Panel } from "../state";
import type { Link } from "../wire";
import { makeLink } from "./links";
import { ticket } from "./ticket";

/** Puts the remote player's link where it is needed: in New game, and beside the game while they are not there. */
export const invitation: Panel = (app) => {
  const card = element("invitation", HTMLElement);
  const joined = element("new-game-joined", HTMLElement);
  const content = (link: Link) =>
    link.url ? ticket(link, "your opponent’s link") : button("", "Make a link", () => makeLink(app, "remote"));
  const draw = whenChanged((link: Link | null) => {
    for (const id of ["invitation-link", "new-game-link"]) {
      element(id, HTMLElement).replaceChildren(...(link ? [content(link)] : []));
    }
  });

  return ({ connection, snapshot, links }) => {
    draw(links.find(({ role }) => role === "remote") ?? null);
    const here = snapshot?.remote_here ?? false;
    card.hidden = connection !== "online" || snapshot?.mode !== "remote" || here || snapshot.result !== null;
    setText(joined, here ? "Your opponent has joined." : "Your opponent has not joined yet. You can start anyway.");
    joined.className = here ? "done" : "hint";
  };
};
