// Steps for a koi whose simulated board has a simulated gantry under it.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as ui from "./page.js";

/** The quickest that the firmware allows, so that a test does not wait on the machine. */
export const brisk = { feed: 100, travel_feed: 100, grip_ms: 100, settle_ms: 100 };

export function tune(data, tuning) {
  return writeFile(join(data, "gantry.json"), JSON.stringify({ tuning }));
}

export async function park(page) {
  await ui.press(page, "The carriage is parked");
  await ui.snapshot(page, (s) => s.robot.machine?.parked);
}
