import { element, whenChanged } from "../dom";
import { type GuideStep, guideStep, guideSteps } from "../progress";
import type { Panel } from "../state";
import { cameraChooser } from "./cameras";
import { attempt } from "./toast";

/** The first start's progress, and its first step. The calibration and the status card are the others. */
export const guide: Panel = (app) => {
  const game = element("game", HTMLElement);
  const bar = element("guide", HTMLElement);
  const chooser = cameraChooser(app, "first-cameras");

  element("guide-skip", HTMLButtonElement).addEventListener("click", async () => {
    if (await attempt(app, { type: "skip_guide" })) app.update({ draft: null });
  });

  const draw = whenChanged((step: GuideStep | null) => {
    bar.hidden = !step;
    game.classList.toggle("guided", step !== null);
    game.classList.toggle("choosing", step === "camera");
    if (!step) return;
    bar.querySelectorAll("li").forEach((item, index) => {
      item.classList.toggle("passed", index < guideSteps.indexOf(step));
      item.setAttribute("aria-current", guideSteps[index] === step ? "step" : "false");
    });
  });

  return ({ snapshot, connection }) => {
    const step = snapshot && guideStep(snapshot);
    draw(step);
    chooser(step === "camera" && connection === "online");
  };
};
