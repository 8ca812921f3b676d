// The browser's half of internal/eval/stream. For each order on standard input it views a page, and answers with one line.
import { createInterface } from "node:readline";
import { launchChromium } from "./browser.js";
import { patienceMs } from "./koi.js";

/** The video's own size, so that a page that fills the window with it has nothing to scale. */
const viewport = { width: 1280, height: 720 };

/** A new window keeps Chromium busy for about this long, which is no part of opening a page in it. */
const windowMs = 1500;

/** Runs in the page before its own script. A page may make trial offers first; the last one counts. */
function prepare({ warmUpMs, spanMs, rect, cell }) {
  let peer;
  let offeredAt;
  for (const name of ["createOffer", "setLocalDescription"]) {
    const original = RTCPeerConnection.prototype[name];
    RTCPeerConnection.prototype[name] = function (...args) {
      if (peer !== this) offeredAt = performance.now();
      peer = this;
      return original.apply(this, args);
    };
  }

  /** The wall clock at the page's time 0, taken as Date.now() ticks over, since timeOrigin may be a millisecond out. */
  function wallOrigin() {
    const origins = [];
    for (let last = Date.now(); origins.length < 21; ) {
      const now = Date.now();
      if (now !== last) origins.push(now - performance.now());
      last = now;
    }
    return origins.sort((a, b) => a - b)[10];
  }

  async function received() {
    return [...(await peer.getStats()).values()].find(({ type, kind }) => type === "inbound-rtp" && kind === "video");
  }

  /** Copies only the time code from the decoder's own planes. Drawing to a canvas would convert the whole frame. */
  async function sight(video, callback, { expectedDisplayTime, rtpTimestamp }) {
    const frame = new VideoFrame(video);
    const planes = new Uint8Array(frame.allocationSize({ rect }));
    const newer = ((frame.metadata().rtpTimestamp - rtpTimestamp) | 0) / 90;
    const [luma] = await frame.copyTo(planes, { rect });
    frame.close();
    const cells = [];
    for (let y = cell / 2; y < rect.height; y += cell) {
      for (let x = cell / 2; x < rect.width; x += cell) cells.push(planes[luma.offset + y * luma.stride + x]);
    }
    return { callback, display: expectedDisplayTime, cells, newer };
  }

  async function watch(video) {
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const firstFrameAt = await new Promise((resolve) =>
      video.requestVideoFrameCallback(() => resolve(performance.now())),
    );
    const firstFrameMs = firstFrameAt - offeredAt;
    await pause(warmUpMs);

    const before = await received();
    const pending = [];
    let handle = video.requestVideoFrameCallback(function note(_, metadata) {
      pending.push(sight(video, performance.now(), metadata));
      handle = video.requestVideoFrameCallback(note);
    });
    await pause(spanMs);
    video.cancelVideoFrameCallback(handle);
    const after = await received();

    const origin = wallOrigin();
    const sightings = await Promise.all(pending);
    return {
      firstFrameMs,
      kilobits: (8 * (after.bytesReceived - before.bytesReceived)) / (after.timestamp - before.timestamp),
      sightings: sightings.map((s) => ({ ...s, callback: origin + s.callback, display: origin + s.display })),
    };
  }

  window.viewing = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", () => resolve(watch(document.getElementById("video"))));
  });
}

async function view(browser, order) {
  const context = await browser.newContext({ viewport });
  const giveUp = setTimeout(() => context.close(), order.warmUpMs + order.spanMs + patienceMs);
  const page = await context.newPage();
  await page.addInitScript(prepare, order);
  await page.waitForTimeout(windowMs);
  await page.goto(order.url);
  const answer = await page.evaluate(() => viewing);
  clearTimeout(giveUp);
  await context.close();
  return answer;
}

const browser = await launchChromium();
for await (const line of createInterface(process.stdin)) {
  console.log(JSON.stringify(await view(browser, JSON.parse(line))));
}
await browser.close();
