import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, useBrowser } from "./browser.js";
import { startKoi } from "./koi.js";
import * as ui from "./page.js";
import { api, blockWebRTC, linkFor, seenBy, startInRoom, startMediaMTX, withoutH264, withoutWebRTC } from "./stream.js";
import { newGame } from "./table.js";

const open = useBrowser();

const route = (page, pattern) => ui.text(page, "#route", pattern);
const seen = (page, check) => ui.until(() => seenBy(page), check);

test("with WebRTC blocked, play goes on in pictures, and returns to video by itself", async (t) => {
  const page = await open(t, phone);
  const koi = await startKoi(t, ["demo"]);
  const addresses = [];
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await blockWebRTC(page);
  await page.goto(koi.link);
  await ui.live(page);
  await route(page, /Pictures only[\s\S]*\d ms/);
  await ui.text(page, "#route-note", /blocked on this network/);
  assert.deepEqual(addresses, [`${koi.url.replace("http", "ws")}/api/v1/socket`]);
  await ui.atRest(page, 0);
  await ui.dragMove(page, ui.onVideo, "e2e4");
  await ui.snapshot(page, (s) => s.moves[0] === "e2e4");

  // After a sleep, the picture that was asked for before it is not live.
  await page.evaluate(() => {
    const stage = document.querySelector("#stage");
    new MutationObserver(() => {
      window.veiled ||= stage.dataset.picture !== "live";
    }).observe(stage, { attributes: true });
    const now = Date.now;
    Date.now = () => now() + 5000;
  });
  await page.waitForFunction(() => window.veiled);
  await ui.live(page);

  await page.evaluate(() => {
    const app = document.querySelector("#app");
    new MutationObserver(() => {
      window.dropped ||= app.dataset.connection !== "online";
    }).observe(app, { attributes: true });
    window.blocked = false;
    // The attempt under way was blocked. Closing it saves the wait for its time limit.
    heard.peer.close();
  });
  await route(page, /Direct/);
  await ui.live(page);
  assert.equal(await page.locator("canvas.jpeg").count(), 0);
  assert.ok(!(await page.evaluate(() => window.dropped)), "the change was not a reconnection");
  await ui.press(page, "Undo");
  await ui.snapshot(page, (s) => s.moves.length < 2 && s.correction);
});

test("guests see the board alone, and one over the cap follows the game until there is a place", async (t) => {
  const [owner, watcher, late] = [await open(t), await open(t, phone), await open(t, phone)];
  const koi = await startInRoom(t, ["--max-viewers", "1"]);
  const link = await linkFor(koi, "spectator");
  await withoutWebRTC(owner);
  await withoutH264(late);
  await Promise.all([owner.goto(koi.link), watcher.goto(link)]);
  await ui.text(owner, "#route-note", /no WebRTC/);
  await seen(owner, ({ room }) => room > 0.7);
  await ui.typeMove(owner, "e4");

  async function seesTheBoardAlone(page) {
    const { width, height, room } = await seen(page, ({ board }) => board > 0.6);
    const { crop } = await ui.snapshot(page);
    assert.equal(room, 0);
    assert.equal(width / height, crop.width / crop.height);
    const [edge, picture] = await page.evaluate(() =>
      ["#overlay .edge", "#video"].map((name) => document.querySelector(name).getBoundingClientRect().toJSON()),
    );
    const left = crop.x + ((edge.x - picture.x) / picture.width) * crop.width;
    assert.ok(Math.abs(left - 200) < 3, `the grid starts at ${left}`);
  }
  await seesTheBoardAlone(watcher);
  await late.goto(link);
  await ui.text(late, "#route-note", /koi is full/);
  await ui.text(late, "#moves", /e4/);
  await watcher.goto("about:blank");
  await ui.text(late, "#route-note", /H\.264/);
  await seesTheBoardAlone(late);

  await ui.go(owner, "Set-up");
  await owner.locator("#open-diagnostics").click();
  await ui.text(owner, "#figures", /Vision\s+[1-9]\d* frames[\s\S]*1 × spectator\s+pictures only/);
});

test("spectators watch at the relay, and come back to koi when it fails", async (t) => {
  const page = await open(t, phone);
  const relay = await startMediaMTX(t);
  const koi = await startInRoom(t, ["--relay", `${relay.url}/board/whip`]);
  const figures = () => api(koi, "GET", "figures");
  await ui.until(figures, (now) => now.relay.connected);
  const link = await linkFor(koi, "spectator");
  const sent = [];
  page.on("request", (request) => request.url().startsWith(relay.url) && sent.push(request));
  await page.goto(link);
  await ui.live(page);
  await route(page, /Media server/);
  assert.equal((await seen(page, ({ board }) => board > 0.6)).room, 0);
  assert.ok(!(await figures()).viewers.some(({ role }) => role === "spectator"), "it takes no place at koi");
  const told = JSON.stringify(await Promise.all(sent.map(async (r) => [r.url(), await r.allHeaders(), r.postData()])));
  assert.ok(sent.length && !told.includes(link.split("token=")[1]), "the relay is not given the token");

  await relay.stop();
  await route(page, /Direct/);
  await ui.live(page);
});

test("the overlay follows the game across a restart, until its link is revoked", async (t) => {
  const [owner, overlay] = [await open(t), await open(t, { viewport: { width: 600, height: 800 } })];
  const koi = await startInRoom(t, []);
  await linkFor(koi, "feed");
  await owner.goto(koi.link);
  await seen(owner, ({ room }) => room > 0.7);
  await newGame(owner, ["Two"], (dialog) => dialog.getByRole("combobox", { name: "Clock" }).selectOption("30"));
  await ui.typeMove(owner, "e4");
  await ui.go(owner, "Set-up");
  await owner.locator("#link-feed summary").click();
  await overlay.goto(await owner.getByLabel("Address of the overlay").inputValue());
  await ui.text(overlay, "#last-moves", /1\. e4/);
  await ui.text(overlay, "#top", /Black\s+(30|2\d):\d\d/);
  assert.equal(await overlay.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgba(0, 0, 0, 0)");

  await koi.kill();
  await overlay.locator("#game.stale").waitFor();
  await koi.restart();
  await overlay.locator("#game:not(.stale)").waitFor();
  await api(koi, "DELETE", "links/feed");
  await ui.text(overlay, "#trouble", /does not work/);
});
