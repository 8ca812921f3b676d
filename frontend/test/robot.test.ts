import assert from "node:assert/strict";
import { test } from "node:test";
import { centre } from "../src/geometry/board";
import { caution, needOf, robotNeed } from "../src/robot/needs";
import { describe } from "../src/status/describe";
import { news } from "../src/status/news";
import { asRemote, online } from "./fixture";

const stock = { firmware: "ChessBot-V1 r9", parked: false, homes: false, watchdog: false, stops_by_reset: true };

test("recovery offers one step at a time, in the order that the machine allows", () => {
  const deed = (machine) => needOf({ state: "halted", cause: "a hand", machine }).deed;
  assert.equal(deed(stock), "parked");
  assert.equal(deed({ ...stock, parked: true }), "enable");
  assert.equal(deed({ ...stock, homes: true }), "enable");
  assert.equal(needOf({ state: "ready", machine: stock }), null);
});

test("everyone hears first that the robot is halted, but only those at the board can enable it", () => {
  const robot = { state: "halted", cause: "a hand", machine: { ...stock, parked: true } };
  const states = [online({ robot }), online({ robot }, "watch"), online({ ...asRemote, robot })];
  for (const state of states) assert.match(news(state)[0], /^The robot is halted/);
  assert.deepEqual(
    states.map((state) => robotNeed(state).deed),
    ["enable", undefined, undefined],
  );
});

test("stock firmware is said to have no watchdog, and its HALT to be untried until the owner has seen it", () => {
  assert.match(caution(stock), /no watchdog.*power jack is the sure stop.*Bring-up/);
  assert.doesNotMatch(caution({ ...stock, verified: true }), /Bring-up/);
  assert.equal(caution({ ...stock, watchdog: true }), "");
});

test("while the robot works, hands are kept clear unless it asks for them", () => {
  const now = (robot) => describe(online({ waiting: "layout", robot: { at_work: true, ...robot } }));
  assert.match(now({}).detail, /hands clear/);
  assert.match(now({ obstacle: "a hand is over the board" }).detail, /waiting, because a hand/);
  assert.deepEqual(now({ requests: ["Put a white queen on d1."] }).offers, ["done", "spare"]);
});

test("a slot lies one square past the edge", () => {
  assert.deepEqual(["z1", "a0", "i8"].map(centre), [
    [-0.5, 0.5],
    [0.5, -0.5],
    [8.5, 7.5],
  ]);
});
