import { create, element, setText, whenChanged } from "../dom";
import { atBoard } from "../roles";
import { attempt } from "../shell/toast";
import type { Panel } from "../state";
import { caution, parkingLabel, robotNeed } from "./needs";

/** Guides parking and recovery, and says where a captured piece goes. */
export const robotNotice: Panel = (app) => {
  const notice = element("robot-notice", HTMLElement);
  const slot = element("robot-slot", HTMLElement);
  const standIn = element("robot-stand-in", HTMLButtonElement);
  const buttons = (["parked", "enable", "allow"] as const).map((deed) => {
    const button = element(`robot-${deed}`, HTMLButtonElement);
    button.addEventListener("click", async () => {
      button.disabled = true;
      await attempt(app, { type: `robot_${deed}` });
      button.disabled = false;
    });
    return { deed, button };
  });
  standIn.addEventListener("click", () => attempt(app, { type: "robot_stand_in" }));
  const drawSteps = whenChanged((steps: string[]) =>
    element("robot-notice-steps", HTMLElement).replaceChildren(...steps.map((step) => create("li", "", step))),
  );

  return (state) => {
    const { snapshot, connection, view } = state;
    const robot = connection === "online" && snapshot && atBoard(snapshot) && view !== "watch" ? snapshot.robot : null;
    const need = robotNeed(state);
    notice.hidden = !need;
    notice.dataset.state = snapshot?.robot?.state ?? "";
    setText(element("robot-notice-title", HTMLElement), need?.title ?? "");
    // Whoever is about to set the machine going should know how to stop it.
    const warning = robot?.state === "unparked" ? caution(robot.machine) : "";
    setText(element("robot-notice-text", HTMLElement), need?.text ?? "");
    setText(element("robot-notice-caution", HTMLElement), warning);
    drawSteps(need?.steps ?? []);
    for (const { deed, button } of buttons) button.hidden = need?.deed !== deed;
    setText(element("robot-parked", HTMLElement), parkingLabel(robot?.machine));
    slot.hidden = !robot?.slot;
    setText(slot, robot?.slot ? `A captured piece goes on ${robot.slot}, or off the panel.` : "");
    standIn.hidden = !robot?.may_stand_in;
  };
};
