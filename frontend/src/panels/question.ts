import { element, setText } from "../dom";

/** Asks before something that cannot be undone. Resolves to whether to go ahead. */
export function confirmed(question: string, consequence: string, deed: string): Promise<boolean> {
  const dialog = element("question", HTMLDialogElement);
  setText(element("question-title", HTMLElement), question);
  setText(element("question-detail", HTMLElement), consequence);
  setText(element("question-yes", HTMLElement), deed);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
