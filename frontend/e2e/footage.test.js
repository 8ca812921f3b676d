import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";
import { footage, needsFootage } from "./footage.js";
import { startKoi } from "./koi.js";
import { scoreSheet, snapshot, text, until } from "./page.js";

const open = useBrowser();

function receivedVideo(page) {
  return page.evaluate(async () => {
    const stats = await heard.peer.getStats();
    const video = [...stats.values()].find(({ type }) => type === "inbound-rtp");
    return { frames: video?.framesDecoded ?? 0, codec: stats.get(video?.codecId)?.mimeType };
  });
}

test("a real game on video reaches the browser as H.264 and as moves", needsFootage, async (t) => {
  const { folder, truth } = footage("pcwawc-1");
  const corners = ["a1", "h1", "h8", "a8"].flatMap((name) => truth.corners[name]).join(",");
  // The recording plays from the moment koi starts, so the browser must be ready first.
  const page = await open(t);
  const koi = await startKoi(t, ["serve", "--camera", `${folder}video.avi`, "--corners", corners]);
  await page.goto(koi.link);

  await snapshot(page);
  const video = await until(
    () => receivedVideo(page),
    ({ frames }) => frames >= 10,
  );
  assert.equal(video.codec, "video/H264");

  const final = await snapshot(page, (s) => s.result);
  assert.deepEqual(final.moves, truth.moves_uci);
  const games = await page.evaluate(() => heard.snapshots.map(({ moves }) => moves));
  for (const moves of games) assert.deepEqual(moves, truth.moves_uci.slice(0, moves.length));
  assert.ok(games[0].length < final.moves.length, "the moves arrive while the page is watching");
  assert.deepEqual(await scoreSheet(page), ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]);
  await text(page, "#status-title", /White wins by checkmate/);
  await text(page, "#picture-label", /Recording ended/);
});
