import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";
import { startKoi, token } from "./koi.js";
import * as ui from "./page.js";

const open = useBrowser();

test("only the owner's link opens the board, and it is remembered", async (t) => {
  const page = await open(t);
  const koi = await startKoi(t, ["demo"]);
  const advice = page.getByText("open the link or scan the QR code");
  await page.goto(koi.url);
  await advice.waitFor();

  const refused = page.waitForResponse((response) => response.status() === 401);
  await page.goto(`${koi.url}/#token=wrong`);
  await refused;
  await advice.waitFor();
  assert.deepEqual(await page.evaluate(() => heard.snapshots), []);

  await page.goto(koi.link);
  await ui.live(page);
  assert.ok(!page.url().includes(token));
  const joined = page.waitForResponse((response) => response.status() === 201);
  await page.reload();
  await ui.live(page);

  // Opening the link again replaces the session. koi may see the peer close first, so the status is not checked.
  const resource = new URL((await joined).headers().location, koi.url).href;
  const left = page.waitForRequest(resource);
  await page.goto(`${page.url()}#token=${token}`);
  assert.equal((await left).method(), "DELETE");
  assert.equal((await left).headers().authorization, `Bearer ${token}`);
  await ui.live(page);
});

test("without Stockfish the page says how to install it, and koi's own engine plays", async (t) => {
  const page = await open(t);
  await page.goto((await startKoi(t, ["demo"], { KOI_STOCKFISH: "/nonexistent" })).link);
  await ui.text(page, "#notices", /install.*stockfish/is);
  await ui.atRest(page, 0);
  await ui.dragMove(page, ui.onDiagram, "e2e4");
  assert.equal((await ui.atRest(page, 2)).engine.name, "koi");
  assert.match((await ui.scoreSheet(page)).join(), /^e4,\w+$/);
});

test("after kill -9 the open page veils the picture, then resumes the game by itself", async (t) => {
  const page = await open(t);
  const koi = await startKoi(t, ["demo"]);
  await page.goto(koi.link);
  await ui.atRest(page, 0);
  await ui.dragMove(page, ui.onDiagram, "e2e3");
  const before = await ui.atRest(page, 2);

  await koi.kill();
  await page.locator('#stage:not([data-picture="live"])').waitFor();
  await ui.text(page, "#status-title", /Reconnecting/);
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());

  await page.evaluate(() => heard.snapshots.splice(0));
  await koi.restart();
  await ui.live(page);
  assert.deepEqual((await ui.atRest(page, 2)).moves, before.moves);
  await ui.dragMove(page, ui.onDiagram, "g1f3");
  await ui.snapshot(page, (s) => s.moves[2] === "g1f3");
});
