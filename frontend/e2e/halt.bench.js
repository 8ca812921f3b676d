// Times HALT from a press in Chromium to the last step pulse and the coil going off, on the compiled firmware under simavr.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { useBrowser } from "./browser.js";
import { startKoi } from "./koi.js";
import * as ui from "./page.js";
import { haltButton, park, robotIs } from "./robot.js";

const presses = { channel: 40, http: 10 };
const open = useBrowser();

async function startUno(t) {
  const child = spawn("go", ["run", "./internal/testkit/avr/uno"], { cwd: "..", stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.stdin.end());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const read = async () => JSON.parse((await lines.next()).value);
  return { ...(await read()), state: () => child.stdin.write("state\n") && read() };
}

/** Runs in the page. The event's time is when the browser took the input, before any script ran. */
function notePresses() {
  addEventListener("pointerdown", ({ timeStamp }) => {
    window.pressedAt = performance.timeOrigin + timeStamp;
  });
}

test("HALT", async (t) => {
  const [uno, page] = [await startUno(t), await open(t)];
  await page.goto((await startKoi(t, ["serve", "--camera", "sim", "--robot", uno.port])).link);
  await page.evaluate(notePresses);
  await ui.live(page);
  await ui.atRest(page, 0);
  await park(page);
  // No piece follows this magnet in the picture, so after each halt the robot begins the same move again.
  await ui.typeMove(page, "h4");

  for (const [way, count] of Object.entries(presses)) {
    if (way === "http") await page.evaluate(() => heard.halts.close());
    const times = [];
    while (times.length < count) {
      await page.mouse.move(...(await ui.middle(haltButton(page))));
      const gripped = await ui.until(uno.state, ({ duty }) => duty > 0);
      await ui.until(uno.state, ({ y }) => y !== gripped.y);
      await pause(100 + Math.random() * 400);
      await page.mouse.down();
      await page.mouse.up();
      await robotIs(page, "halted");
      await pause(200);
      const { duty, last_step, coil_off } = await uno.state();
      if (duty !== 0) throw new Error("the coil is still on");
      times.push(Math.max(last_step.wall_us, coil_off.wall_us) / 1000 - (await page.evaluate(() => pressedAt)));
      await ui.press(page, "Enable the robot");
    }
    times.sort((a, b) => a - b);
    const [least, median, worst] = [0, count >> 1, count - 1].map((rank) => times[rank].toFixed(1));
    console.log(`${way}: ${count} presses; least ${least} ms, median ${median} ms, worst ${worst} ms`);
  }
});
