import { element, onSubmit } from "../dom";
import type { Panel } from "../state";

/** The field for a typed move. koi reads the text, in whichever notation it is. */
export const typedMove: Panel = (app) => {
  const form = element("typed", HTMLFormElement);
  const input = element("typed-move", HTMLInputElement);
  const error = element("typed-error", HTMLElement);

  const send = () => app.send({ type: "move", move: input.value.trim() });
  onSubmit(form, error, send, () => form.reset());
  element("type-move", HTMLButtonElement).addEventListener("click", () => {
    input.focus({ preventScroll: true });
    form.scrollIntoView({ block: "center" });
  });

  return ({ connection }) => {
    for (const button of form.querySelectorAll("button")) button.disabled = connection !== "online";
  };
};
