import { create, element, setText } from "../dom";
import { followHistory } from "../net/history";
import type { Panel } from "../state";
import type { PastAttempt } from "../wire";
import { dateOf } from "../words";
import { attemptNames, signed } from "./labels";

function attemptItem({ at, result, puzzle_rating, rating, change }: PastAttempt): HTMLElement {
  const about = `${dateOf(at)} · ${puzzle_rating ? `rated ${puzzle_rating}` : "koi’s own"}`;
  const what = create("span", "", create("strong", "", attemptNames[result]), " ", create("small", "", about));
  const item = create("li", "", what, " ", create("span", "figure", change ? `${rating} (${signed(change)})` : ""));
  item.dataset.result = result;
  return item;
}

/** The solver's rating, streak and past puzzles. */
export const record: Panel = (app) => {
  const fold = element("attempts-fold", HTMLDetailsElement);
  const note = element("attempts-note", HTMLElement);
  const follow = followHistory(app, (history) => {
    const attempts = typeof history === "string" ? [] : history.attempts;
    element("attempts", HTMLElement).replaceChildren(...attempts.map(attemptItem));
    setText(note, typeof history === "string" ? history : attempts.length ? "" : "No puzzles yet.");
  });
  const sync = () => follow(fold.open && app.state().view === "puzzles");
  const show = (id: string, text: string | number) => setText(element(id, HTMLElement), String(text));

  fold.addEventListener("toggle", sync);
  return ({ snapshot }) => {
    sync();
    if (!snapshot?.home) return;
    const { name, rating, provisional, streak, best_streak } = snapshot.home.profile;
    show("record-title", name);
    show("rating", rating);
    show("rating-label", provisional ? "Rating, provisional" : "Rating");
    show("rating-change", snapshot.puzzle?.change ? signed(snapshot.puzzle.change) : "");
    show("streak", streak);
    show("best-streak", best_streak);
  };
};
