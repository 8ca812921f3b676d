import { element } from "../dom";
import { toast } from "../shell/toast";
import type { Panel } from "../state";

/** HALT, which the shell has only if there is a robot. */
export const halt: Panel = (app) => {
  const button = document.getElementById("halt");
  if (!button) return () => {};
  const home = button.parentElement;
  const warning = element("toast", HTMLElement);
  const dialogs: Element[] = [];

  const press = async () => {
    if (!(await app.halt())) toast("HALT did not reach koi. Pull the robot’s power jack.");
  };
  // A finger acts as it lands. The keyboard and screen readers send only a click.
  button.addEventListener("pointerdown", press);
  button.addEventListener("click", ({ detail }) => detail || press());

  // Everything outside a modal dialog is out of reach, so the button joins the topmost one, as does its warning.
  const observer = new MutationObserver((changes) => {
    dialogs.push(...changes.map(({ target }) => target as Element));
    const open = dialogs.splice(0).filter((dialog) => dialog.hasAttribute("open"));
    dialogs.push(...open);
    (dialogs.at(-1) ?? home)?.append(button);
    (dialogs.at(-1) ?? document.body).append(warning);
  });
  for (const dialog of document.querySelectorAll("dialog")) observer.observe(dialog, { attributeFilter: ["open"] });

  return ({ snapshot }) => {
    button.hidden = snapshot?.role === "spectator" || snapshot?.role === "feed";
    button.classList.toggle("latched", snapshot?.robot?.state === "halted");
  };
};
