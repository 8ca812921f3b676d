import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { useBrowser } from "./browser.js";
import { startKoi } from "./koi.js";
import * as ui from "./page.js";

const open = useBrowser();

test("an uncalibrated koi asks for the corners, and outside the demo a dragged move is a typed one", async (t) => {
  const page = await open(t);
  const stills = await mkdtemp(join(tmpdir(), "koi-stills-"));
  t.after(() => rm(stills, { recursive: true }));
  await page.screenshot({ path: join(stills, "blank.png"), clip: { x: 0, y: 0, width: 800, height: 450 } });
  await page.goto((await startKoi(t, ["serve", "--camera", stills])).link);

  await page.getByRole("heading", { name: "Place the corners" }).waitFor();
  const { width, height } = await page.locator("#video").boundingBox();
  assert.ok(Math.abs(width / height - 800 / 450) < 0.01, "the picture keeps its shape");
  await ui.press(page, "Cancel");
  await ui.press(page, "Place the corners");

  const [h1, a8] = [await ui.middle(page.locator("#corner-h1")), await ui.middle(page.locator("#corner-a8"))];
  const aside = [h1[0] + 100, h1[1]];
  async function swap() {
    await ui.mouseDrag(page, h1, aside);
    await ui.mouseDrag(page, a8, h1);
    await ui.mouseDrag(page, aside, a8);
  }
  await swap();
  await ui.text(page, "#calibration-warning", /mirrored/);
  await swap();
  await ui.press(page, "Save");
  await page.locator("#calibration").waitFor({ state: "hidden" });
  await ui.snapshot(page, (s) => s.corners);

  await ui.dragMove(page, ui.onDiagram, "e2e4");
  await ui.snapshot(page, (s) => s.moves[0] === "e2e4");
  assert.equal((await ui.lastCommand(page)).type, "move");
  await ui.press(page, "Flip diagram");
  await page.locator("#diagram.orientation-black").waitFor();
  assert.ok(await page.getByText("A simulated rig").isHidden());
  assert.ok(await page.getByRole("button", { name: "Set it up for me" }).isHidden());
});
