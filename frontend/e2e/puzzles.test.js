import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { useBrowser } from "./browser.js";
import { startKoi } from "./koi.js";
import * as ui from "./page.js";

const open = useBrowser();

// After 1. e4 e5 2. Bc4 Nc6 3. Qh5, Black's Nf6 allows mate.
const csv = `PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
mate1,r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3,g8f6 h5f7,1400,75,95,5000,mate mateIn1 oneMove,,
`;

/** Serves the bank on loopback: first a refusal, then a download that stalls, then all of it. */
async function serveBank(t) {
  const answers = [
    (response) => response.writeHead(404).end(),
    (response) => response.writeHead(200, { "Content-Length": csv.length }).write(csv.slice(0, 100)),
  ];
  const server = createServer((_, response) => (answers.shift() ?? (() => response.end(csv)))(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/puzzles.csv`;
}

test("a puzzle is downloaded, set up and solved, and the rating that it earns is kept", async (t) => {
  const page = await open(t);
  const koi = await startKoi(t, ["demo"], { KOI_PUZZLES_URL: await serveBank(t) });
  await page.goto(koi.link);
  await ui.atRest(page, 0);
  await ui.dragMove(page, ui.onDiagram, "e2e4");
  await ui.atRest(page, 2);

  await ui.go(page, "Puzzles");
  assert.equal(new URL(page.url()).pathname, "/puzzles");
  await ui.press(page, "Download puzzles");
  await ui.text(page, "#bank-problem", /404/);
  await ui.press(page, "Try again");
  await page.getByRole("progressbar", { name: "Download" }).waitFor();
  await ui.press(page, "Cancel download");
  await page.locator("#bank-get").click();
  await ui.text(page, "#bank-title", /^1 rated puzzle$/);
  const before = Number(await page.locator("#rating").innerText());

  await page.getByText("Choose which puzzles").click();
  await page.getByLabel("Theme").first().selectOption({ label: "Mate in 1" });
  await ui.press(page, "Start a puzzle");
  await page.getByRole("alertdialog", { name: "Put this game away?" }).waitFor();
  await ui.press(page, "Start the puzzle");
  const steps = await ui.text(page, "#steps", /h5/);
  assert.doesNotMatch(steps, /e4/, "only what differs is listed");
  assert.equal((await ui.lastCommand(page)).filter.theme, "mateIn1");
  assert.ok((await ui.marked(page, "missing")).includes("h5"));
  assert.ok((await ui.marked(page, "unexpected")).includes("d1"));
  await ui.dragMove(page, ui.onVideo, "d1h5");
  await ui.text(page, "#steps", /^(?!.*h5).+/s);
  await ui.snapshot(page, (s) => !s.demo.busy);
  await ui.press(page, "Set it up for me");

  await ui.text(page, "#status-title", /Find White’s best move/);
  const early = await page.evaluate(() => heard.snapshots.map(({ puzzle }) => puzzle));
  assert.doesNotMatch(JSON.stringify(early), /h5f7|Qxf7/, "the answer is not in the browser");
  await ui.dragMove(page, ui.onDiagram, "h5f7");
  await ui.text(page, "#status-title", /Solved!/);
  const after = Number(await page.locator("#rating").innerText());
  assert.ok(after > before);
  assert.equal(await page.locator("#rating-change").innerText(), `+${after - before}`);

  await koi.kill();
  await page.goto("about:blank");
  await koi.restart();
  await page.goto(`${koi.url}/puzzles`);
  await ui.text(page, "#rating", new RegExp(`^${after}$`));
  assert.equal(await page.locator("#streak").innerText(), "1");
  await page.getByText("History").click();
  await ui.text(page, "#attempts", /Solved.*rated 1400/s);
});
