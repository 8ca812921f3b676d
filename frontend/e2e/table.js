// Steps that take a game on the simulated rig from one state to the next.
import * as ui from "./page.js";

/** Starts a game through New game. `choices` are the radio buttons to check, by the start of their names. */
export async function newGame(page, choices, fill = async () => {}) {
  await ui.press(page, "New game");
  const dialog = page.getByRole("dialog", { name: "New game" });
  for (const name of choices) await dialog.getByRole("radio", { name: new RegExp(`^${name}`) }).check();
  await fill(dialog);
  await ui.press(page, "Start");
  await dialog.waitFor({ state: "hidden" });
}

/** Makes a role's link in Set-up, and resolves to its address. */
export async function makeLink(page, role) {
  await ui.go(page, "Set-up");
  const drawer = page.locator(`#link-${role}`);
  await drawer.locator("summary").click();
  await drawer.getByRole("button", { name: "Make a link" }).click();
  return drawer.getByRole("textbox").inputValue();
}
