import { create, element, setText } from "../dom";

/** Asks for one of `answers`, which maps each to its button's label. Resolves to "" on Cancel. */
export function choose<T extends string>(
  question: string,
  detail: string,
  answers: Record<T, string>,
): Promise<T | ""> {
  const dialog = element("question", HTMLDialogElement);
  setText(element("question-title", HTMLElement), question);
  setText(element("question-detail", HTMLElement), detail);
  const buttons = Object.entries<string>(answers).map(([value, label]) =>
    Object.assign(create("button", "primary", label), { value }),
  );
  element("question-answers", HTMLElement).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue as T | ""), { once: true });
  });
}

/** Asks before something that cannot be undone. Resolves to whether to go ahead. */
export async function confirmed(question: string, consequence: string, deed: string): Promise<boolean> {
  return (await choose(question, consequence, { yes: deed })) === "yes";
}
