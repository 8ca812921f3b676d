// What a person does on the page, and what they see.
import { setTimeout as pause } from "node:timers/promises";
import { patienceMs } from "./koi.js";

const pollMs = 50;

/** Resolves to the first value of `read` that passes `test`, or fails showing the last one. */
export async function until(read, test) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const value = await read();
    if (test(value)) return value;
    if (Date.now() > deadline) throw new Error(`never met ${test}; last saw ${JSON.stringify(value)}`);
    await pause(pollMs);
  }
}

/** Waits until the latest snapshot on the data channel passes `test`. */
export function snapshot(page, test = () => true) {
  return until(
    () => page.evaluate(() => heard.snapshots.at(-1)),
    (latest) => latest && test(latest),
  );
}

/** Waits until the game has so many plies, the board matches it, and a person may move. */
export function atRest(page, plies) {
  return snapshot(page, (s) => s.moves.length === plies && s.expect.kind === "any" && !s.flag && !s.demo?.busy);
}

export function lastCommand(page) {
  return page.evaluate(() => heard.commands.at(-1));
}

/** The squares with one kind of mark, which must be as many on the video as on the diagram. */
export async function marked(page, kind) {
  const read = () => Promise.all([squaresOf(page, `square.${kind}`), page.locator(`#overlay .${kind}`).count()]);
  return (await until(read, ([squares, onVideo]) => onVideo > 0 && squares.length === onVideo))[0];
}

export function text(page, selector, pattern) {
  return until(
    () => page.locator(selector).innerText(),
    (value) => pattern.test(value),
  );
}

export function live(page) {
  return page.locator('#stage[data-picture="live"]').waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Presses a button that is under More. */
export async function pressMore(page, name) {
  await press(page, "More");
  await press(page, name);
}

export function go(page, view) {
  return page.getByRole("link", { name: view, exact: true }).click();
}

export async function typeMove(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

export function scoreSheet(page) {
  return page.locator("#moves .ply").allInnerTexts();
}

export async function middle(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Where a square of a chessground is on screen, with White at the bottom. */
export async function onDiagram(page, square, board = "#diagram") {
  const { x, y, width } = await page.locator(`${board} cg-board`).boundingBox();
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return [x + ((file + 0.5) * width) / 8, y + ((7.5 - rank) * width) / 8];
}

/** The squares that hold a piece in the diagram, with White at the bottom. */
export function diagramSquares(page) {
  return squaresOf(page, "piece:not(.fading)");
}

function squaresOf(page, selector) {
  return page.locator(`#diagram cg-board ${selector}:visible`).evaluateAll((pieces) =>
    pieces.map((piece) => {
      const [box, board] = [piece, piece.parentElement].map((node) => node.getBoundingClientRect());
      return "abcdefgh"[Math.round((box.x - board.x) / box.width)] + (8 - Math.round((box.y - board.y) / box.width));
    }),
  );
}

/** Where a square is in the video. It halves the board by its diagonals, so as not to rely on the page's geometry. */
export async function onVideo(page, square) {
  const { corners, camera } = await snapshot(page);
  const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
  const meet = (p, q, r, s) => {
    const point = cross(cross(p, q), cross(r, s));
    return point.map((value) => value / Math.hypot(...point));
  };
  let [a, b, c, d] = [corners.a1, corners.h1, corners.h8, corners.a8].map((point) => [...point, 1]);
  const [alongRanks, alongFiles] = [meet(a, b, d, c), meet(a, d, b, c)];
  for (const half of [4, 2, 1]) {
    const centre = meet(a, c, b, d);
    if ((square.charCodeAt(0) - 97) & half) [a, d] = [meet(a, b, centre, alongFiles), meet(d, c, centre, alongFiles)];
    else [b, c] = [meet(a, b, centre, alongFiles), meet(d, c, centre, alongFiles)];
    if ((Number(square[1]) - 1) & half) [a, b] = [meet(a, d, centre, alongRanks), meet(b, c, centre, alongRanks)];
    else [d, c] = [meet(a, d, centre, alongRanks), meet(b, c, centre, alongRanks)];
  }
  const [x, y, w] = meet(a, c, b, d);
  const box = await page.locator("#video").boundingBox();
  return [box.x + ((x / w) * box.width) / camera.width, box.y + ((y / w) * box.height) / camera.height];
}

function nextFrame(page) {
  return page.evaluate(() => new Promise(requestAnimationFrame));
}

/** `midway` runs at the far end, before letting go. */
export async function mouseDrag(page, from, to, midway) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  // chessground notices that a drag has begun only when it next draws.
  await nextFrame(page);
  await midway?.();
  await page.mouse.up();
}

export async function touchDrag(page, from, to, midway) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    input.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", from);
  await touch("touchMove", [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  await touch("touchMove", to);
  await nextFrame(page);
  await midway?.();
  await touch("touchEnd");
  await input.detach();
}

/** Drags a move such as "e2e4", with `locate` being onDiagram or onVideo. */
export async function dragMove(page, locate, move, drag = mouseDrag) {
  await drag(page, await locate(page, move.slice(0, 2)), await locate(page, move.slice(2, 4)));
}
