import { button, create } from "../dom";

/** A set-up or profile that is not in use. If a button goes with its row, the keyboard goes to `home`. */
export function nameRow(name: string, home: HTMLElement, use: () => unknown, remove: () => unknown): HTMLElement {
  const control = (className: string, label: string, deed: () => unknown) => {
    const node = button(className, label, async () => {
      await deed();
      if (!node.isConnected) home.focus({ preventScroll: true });
    });
    node.setAttribute("aria-label", `${label} ${name}`);
    return node;
  };
  const removal = control("quiet", "Delete", remove);
  removal.classList.add("owners");
  return create("li", "", create("span", "", name), removal, control("", "Use", use));
}
