import { element } from "../dom";
import type { Panel } from "../state";
import { attempt } from "./toast";

export const undo: Panel = (app) => {
  const button = element("undo", HTMLButtonElement);
  button.addEventListener("click", () => attempt(app, { type: "undo" }));
  return ({ connection, snapshot }) => {
    button.disabled = connection !== "online" || !snapshot?.can_undo;
  };
};
