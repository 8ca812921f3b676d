// Steps for a koi whose simulated board has a simulated gantry under it.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as ui from "./page.js";

/** Tunes the demo's robot to be quick, so that a test does not wait on the machine. */
export async function brisk(data) {
  const tuning = { feed: 60, travel_feed: 100, grip_ms: 100, settle_ms: 100 };
  await mkdir(join(data, "demo"));
  await writeFile(join(data, "demo", "gantry.json"), JSON.stringify({ tuning }));
}

export function robotIs(page, state) {
  return ui.snapshot(page, (s) => s.robot.state === state);
}

export function haltButton(page) {
  return page.getByRole("button", { name: "HALT the robot" });
}

export async function park(page) {
  await ui.press(page, "The carriage is parked");
  await ui.snapshot(page, (s) => s.robot.machine?.parked);
}
