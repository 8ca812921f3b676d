// A stand-in for rpicam-vid, with two cameras that show whatever a test puts in front of them.
import { execFile } from "node:child_process";
import { rename, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "./koi.js";

const program = `#!/bin/sh
case "$*" in
*--list-cameras*)
  echo "0 : imx219 [640x480 10-bit RGGB] (/base/imx219@10)"
  echo "    Modes: 'SRGGB10_CSI2P' : 640x480 [30.00 fps - (0, 0)/640x480 crop]"
  echo "1 : imx708 [640x480 10-bit RGGB] (/base/imx708@1a)"
  echo "    Modes: 'SRGGB10_CSI2P' : 640x480 [30.00 fps - (0, 0)/640x480 crop]"
  exit ;;
*--metadata*) exit ;;
*"--camera 1"*) camera=1 ;;
*) camera=0 ;;
esac
while cat "\${0%/*}/$camera.yuv"; do sleep 0.08; done
`;

/** Resolves to the environment in which koi finds the cameras, and a way to show one a picture. Both start grey. */
export async function standInCameras(t) {
  const folder = await scratchFolder(t);
  await writeFile(join(folder, "rpicam-vid"), program, { mode: 0o755 });
  for (const camera of [0, 1]) await writeFile(join(folder, `${camera}.yuv`), Buffer.alloc(640 * 480 * 1.5, 128));

  async function show(camera, picture) {
    const next = join(folder, "next.yuv");
    await promisify(execFile)("ffmpeg", ["-v", "error", "-i", picture, "-s", "640x480", "-pix_fmt", "yuvj420p", next]);
    await rename(next, join(folder, `${camera}.yuv`));
  }
  return { env: { PATH: folder + delimiter + process.env.PATH }, show };
}
