import { button, create, element, onSubmit, setText, whenChanged } from "../dom";
import { savePgn } from "../game/action-bar";
import { followHistory } from "../net/history";
import { confirmed } from "../shell/question";
import { attempt, toast } from "../shell/toast";
import type { App, Panel } from "../state";
import type { PastGame } from "../wire";
import { countOf, dateOf } from "../words";
import { nameRow } from "./name-row";

const modeNames: Record<PastGame["mode"], string> = {
  people: "two people",
  engine: "against the computer",
  guided: "guided",
  remote: "remote",
};

function gameItem(app: App, { id, at, mode, players, score, plies }: PastGame): HTMLElement {
  const title = `${players.white || "White"} v ${players.black || "Black"}`;
  const about = [
    score === "*" ? "Unfinished" : score,
    countOf(Math.ceil(plies / 2), "move"),
    modeNames[mode],
    dateOf(at),
  ];
  const save = button("", "PGN", () => savePgn(app, id));
  save.setAttribute("aria-label", `PGN of ${title}, ${dateOf(at)}`);
  return create(
    "li",
    "",
    create("span", "", create("strong", "", title), " ", create("small", "", about.join(" · "))),
    save,
  );
}

/** The named players, and the games of the one in use. */
export const profiles: Panel = (app) => {
  const title = element("profiles-title", HTMLElement);
  const name = element("profile-name", HTMLInputElement);
  const newName = element("new-profile-name", HTMLInputElement);
  const adding = element("new-profile", HTMLFormElement);
  const error = element("profiles-error", HTMLElement);
  const fold = element("games-fold", HTMLDetailsElement);

  function row(name: string): HTMLElement {
    const remove = async () =>
      (await confirmed(`Delete “${name}”?`, "Their puzzle rating and history go too.", "Delete")) &&
      attempt(app, { type: "delete_profile", name });
    return nameRow(name, title, () => attempt(app, { type: "use_profile", name }), remove);
  }

  const follow = followHistory(app, (history) => {
    const games = typeof history === "string" ? [] : history.games;
    element("games", HTMLElement).replaceChildren(...games.map((game) => gameItem(app, game)));
    setText(
      element("games-note", HTMLElement),
      typeof history === "string" ? history : games.length ? "" : "No games yet.",
    );
  });
  const sync = () => follow(fold.open && app.state().view === "setup");
  const drawOthers = whenChanged((names: string[]) =>
    element("other-profiles", HTMLElement).replaceChildren(...names.map(row)),
  );
  const drawName = whenChanged((current: string) => {
    name.value = current;
    setText(element("profile-in-use", HTMLElement), current);
  });

  fold.addEventListener("toggle", sync);
  const rename = () => app.send({ type: "rename_profile", name: name.value.trim() });
  onSubmit(element("rename-profile", HTMLFormElement), error, rename, () => toast("Renamed."));
  const add = () => app.send({ type: "new_profile", name: newName.value.trim() });
  onSubmit(adding, error, add, () => adding.reset());

  return ({ snapshot }) => {
    sync();
    if (!snapshot?.home) return;
    const { profile, profiles } = snapshot.home;
    drawName(profile.name);
    drawOthers(profiles.filter((other) => other !== profile.name));
    setText(element("profile-rating", HTMLElement), `In use · puzzle rating ${profile.rating}`);
  };
};
