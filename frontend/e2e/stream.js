// Ways to hinder a page's connection, and to look at the picture that it has decoded.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { standInCameras } from "./cameras.js";
import { scratchFolder, startKoi, token } from "./koi.js";

/** As behind a firewall, no answer leads anywhere, until the page's `blocked` is unset. */
export function blockWebRTC(page) {
  return page.addInitScript(() => {
    window.blocked = true;
    const accept = RTCPeerConnection.prototype.setRemoteDescription;
    RTCPeerConnection.prototype.setRemoteDescription = async function (answer) {
      if (!window.blocked) await accept.call(this, answer);
    };
  });
}

export function withoutH264(page) {
  return page.addInitScript(() => {
    RTCRtpReceiver.getCapabilities = () => ({ codecs: [{ mimeType: "video/VP8" }] });
  });
}

export function withoutWebRTC(page) {
  return page.addInitScript(() => addEventListener("readystatechange", () => delete window.RTCPeerConnection, true));
}

export async function api(koi, method, route) {
  const response = await fetch(`${koi.url}/api/v1/${route}`, { method, headers: { Authorization: `Bearer ${token}` } });
  assert.equal(response.status, 200);
  return response.json();
}

export async function linkFor(koi, role) {
  return (await api(koi, "POST", `links/${role}`)).url;
}

/** Starts koi on a camera that sees an empty board in two greens, with a rim of 20 pixels, in a magenta room. */
export async function startInRoom(t, args) {
  const cameras = await standInCameras(t);
  const picture = join(await scratchFolder(t), "room.png");
  const lightSquares = Array.from({ length: 32 }, (_, n) => {
    const [file, rank] = [(2 * n + (n >> 2)) % 8, n >> 2];
    return `drawbox=${200 + 30 * file}:${120 + 30 * rank}:30:30:0x20d020:fill`;
  });
  const scene = `color=magenta:640x480,drawbox=180:100:280:280:green:fill,${lightSquares}`;
  await promisify(execFile)("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", scene, "-frames:v", "1", picture]);
  for (const camera of [0, 1]) await cameras.show(camera, picture);
  const corners = "200,360,440,360,440,120,200,120";
  return startKoi(t, ["serve", "--camera", "libcamera:0", "--corners", corners, ...args], cameras.env);
}

/** The size of the decoded picture, and the shares of it that are room and board. */
export function seenBy(page) {
  return page.evaluate(() => {
    const source = document.querySelector("canvas.jpeg") ?? document.querySelector("#video");
    const [width, height] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
    if (!width) return {};
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(source, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    let [room, board] = [0, 0];
    for (let i = 0; i < data.length; i += 4) {
      const excess = Math.min(data[i], data[i + 2]) - data[i + 1];
      if (excess > 60) room++;
      if (excess < -60) board++;
    }
    return { width, height, room: room / (width * height), board: board / (width * height) };
  });
}

/** Runs a real MediaMTX until the test `t` ends, or `stop` is called. */
export async function startMediaMTX(t) {
  const cwd = new URL("../..", import.meta.url);
  const child = spawn("go", ["run", "./internal/testkit/mediamtx/serve"], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = () => child.stdin.end() && ended;
  t.after(stop);
  for await (const line of createInterface(child.stdout)) return { url: JSON.parse(line).url, stop };
  throw new Error("MediaMTX did not start");
}
