import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { phone, useBrowser } from "./browser.js";
import { standInCameras } from "./cameras.js";
import { footage, needsFootage } from "./footage.js";
import { scratchFolder, startKoi, track } from "./koi.js";
import * as ui from "./page.js";

const open = useBrowser();

test("an uncalibrated koi asks for the corners, and outside the demo a dragged move is a typed one", async (t) => {
  const page = await open(t);
  const stills = await scratchFolder(t);
  await page.screenshot({ path: join(stills, "blank.png"), clip: { x: 0, y: 0, width: 800, height: 450 } });
  await page.goto((await startKoi(t, ["serve", "--camera", stills])).link);

  await page.getByRole("heading", { name: "Place the corners" }).waitFor();
  const { width, height } = await page.locator("#video").boundingBox();
  assert.ok(Math.abs(width / height - 800 / 450) < 0.01, "the picture keeps its shape");
  await ui.press(page, "Cancel");
  await ui.press(page, "Place the corners");

  const before = await ui.middle(page.locator("#corner-a1"));
  await ui.press(page, "Snap to squares");
  await ui.text(page, "#calibration-error", /\w/);
  assert.deepEqual(await ui.middle(page.locator("#corner-a1")), before, "a failed snap keeps the draft");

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
  await ui.press(page, "Skip the guide");
  await page.locator("#guide").waitFor({ state: "hidden" });
  await ui.press(page, "Flip diagram");
  await page.locator("#diagram.orientation-black").waitFor();
  assert.ok(await page.getByText("A simulated rig").isHidden());
  assert.ok(await page.getByRole("button", { name: "Set it up for me" }).isHidden());
});

test("a first start leads from the camera to the first move, and all of it is kept", needsFootage, async (t) => {
  const { folder, truth } = footage("fhypex-1");
  const [start, moved] = ["000", "001"].map((frame) => `${folder}frames/${frame}.jpg`);
  const page = await open(t, phone);
  const cameras = await standInCameras(t);
  const koi = await startKoi(t, ["serve"], cameras.env);
  const step = (name) => ui.text(page, '#guide [aria-current="step"]', name);
  await page.goto(koi.link);

  await step(/Camera/);
  const card = page.getByRole("button", { name: "imx708" });
  await card.locator("img").waitFor();
  await card.tap();
  await step(/Corners/);
  await ui.text(page, "#calibration-note", /looking for the board/);
  await cameras.show(1, moved);
  await ui.text(page, "#calibration-note", /koi found the board/);

  const a1 = await ui.middle(page.locator("#corner-a1"));
  await ui.touchDrag(page, a1, [a1[0] + 8, a1[1] + 8]);
  await ui.press(page, "Snap to squares");
  await ui.text(page, "#calibration-note", /Snapped/);
  const snapped = await ui.middle(page.locator("#corner-a1"));
  assert.ok(Math.hypot(snapped[0] - a1[0], snapped[1] - a1[1]) < 3, "the corner goes back to the board's");
  await ui.press(page, "Save");

  await step(/Pieces/);
  assert.deepEqual([await ui.marked(page, "missing"), await ui.marked(page, "unexpected")], [["e2"], ["e4"]]);
  await cameras.show(1, start);
  await step(/First move/);
  await ui.text(page, "#status-title", /Make your first move/);
  await ui.go(page, "Set-up");
  await ui.press(page, "Diagnostics");
  // The picture changed all at once, and the move is to come only after every square has settled.
  await ui.text(page, "#reading-summary", /the game\.$/);
  await ui.press(page, "Close");
  await ui.go(page, "Play");
  await cameras.show(1, moved);
  await page.locator("#guide").waitFor({ state: "hidden" });
  assert.deepEqual(await ui.scoreSheet(page), ["e4"]);
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  assert.equal(height, phone.viewport.height, "a game with nothing wrong fits on the screen");

  await ui.go(page, "Set-up");
  await ui.press(page, "Diagnostics");
  await page.getByRole("cell", { name: "e4: white piece" }).waitFor();
  await ui.text(page, "#reading-summary", /^Every square agrees/);
  await page.getByRole("radio", { name: "Careful" }).check();
  const [bundle] = await Promise.all([page.waitForEvent("download"), ui.press(page, "Save a bundle")]);
  assert.deepEqual(await readdir(join(koi.data, "bundles")), [bundle.suggestedFilename()]);
  const saved = join(await scratchFolder(t), bundle.suggestedFilename());
  await bundle.saveAs(saved);
  assert.deepEqual((await track(saved)).moves, truth.moves_uci.slice(0, 1));
  await ui.press(page, "Close");

  const name = "<b>Kitchen</b>";
  await ui.press(page, "Set-ups");
  await page.getByLabel("Name of this set-up").fill(name);
  await page.getByRole("dialog").getByRole("button", { name: "Rename" }).click();
  const kept = await ui.snapshot(page, (s) => s.setup.name === name);
  assert.ok(kept.setup.learnt > 0 && kept.setup.sensitivity === "careful");
  await page.getByLabel("Name of a new set-up").fill("Club");
  await ui.press(page, "Create");
  await page.locator("#guide").waitFor();

  await koi.kill();
  await page.goto("about:blank");
  await koi.restart();
  await page.goto(koi.link);
  await ui.go(page, "Set-up");
  await ui.press(page, "Set-ups");
  await ui.press(page, `Use ${name}`);
  const back = await ui.snapshot(page, (s) => s.setup.name === name && s.corners && s.expect.kind === "any");
  assert.deepEqual([back.camera.source, back.setup.sensitivity], [kept.camera.source, "careful"]);
  assert.ok(back.setup.learnt >= kept.setup.learnt);
  await ui.press(page, "Delete Club");
  await ui.press(page, "Delete");
  await ui.snapshot(page, (s) => s.setup.names.length === 1);
});
