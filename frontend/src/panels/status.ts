import { describe, type Offer, offers } from "../describe";
import { create, element, setText, whenChanged } from "../dom";
import type { Panel } from "../state";
import type { Command } from "../wire";
import { openCalibration } from "./calibration";
import { openNewGame } from "./new-game";
import { attempt } from "./toast";

/** Enough for any one move; the rest of a set-up is folded away, so that the buttons stay in view. */
const shownSteps = 3;

/** What to know or do now, with the buttons that go with it. */
export const status: Panel = (app) => {
  const card = element("status", HTMLElement);
  const title = element("status-title", HTMLElement);
  const detail = element("status-detail", HTMLElement);
  const promotion = element("promotion-offer", HTMLElement);
  const end = element("offer-end", HTMLButtonElement);

  // The editor binds "real".
  const deeds: Partial<Record<Offer, () => unknown>> = {
    end: () => attempt(app, { type: "end", score: app.state().snapshot?.flag?.score }),
    confirm: () => attempt(app, { type: "confirm" }),
    setup: () => attempt(app, { type: "demo_setup" }),
    calibrate: () => openCalibration(app),
    again: () => openNewGame(app),
  };
  const buttons = offers.map((offer) => {
    const button = element(`offer-${offer}`, HTMLButtonElement);
    button.addEventListener("click", () => deeds[offer]?.());
    return { offer, button };
  });
  for (const button of promotion.querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(app, { type: "promote", piece: button.value as Command["piece"] }));
  }

  const drawSteps = whenChanged(stepList());

  return (state) => {
    const now = describe(state);
    card.dataset.tone = now.tone;
    setText(title, now.title);
    setText(detail, now.detail);
    drawSteps(now.steps);
    setText(end, `End the game ${state.snapshot?.flag?.score ?? ""}`);
    for (const { offer, button } of buttons) button.hidden = !now.offers.includes(offer);
    promotion.hidden = state.connection !== "online" || !state.snapshot?.promotion;
  };
};

function stepList(): (steps: string[]) => void {
  const first = element("steps", HTMLElement);
  const fold = element("steps-fold", HTMLDetailsElement);
  const count = element("steps-count", HTMLElement);
  const rest = element("steps-rest", HTMLElement);
  const items = (steps: string[]) => steps.map((step) => create("li", "", step));

  return (steps) => {
    const shown = steps.length > shownSteps ? shownSteps - 1 : steps.length;
    first.replaceChildren(...items(steps.slice(0, shown)));
    rest.replaceChildren(...items(steps.slice(shown)));
    fold.hidden = steps.length === shown;
    if (fold.hidden) fold.open = false;
    setText(count, `${steps.length - shown} more steps`);
  };
}
