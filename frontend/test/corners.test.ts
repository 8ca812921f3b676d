import assert from "node:assert/strict";
import { test } from "node:test";
import { rotate, shape, startingCorners } from "../src/geometry/corners";
import { clampInto, screenToSource } from "../src/geometry/frame";
import type { Corners } from "../src/wire";

const good: Corners = { a1: [0, 400], h1: [600, 400], h8: [450, 100], a8: [150, 100] };

test("corners are told apart by their shape", () => {
  assert.equal(shape(good), "good");
  assert.equal(shape({ ...good, h1: good.a8, a8: good.h1 }), "mirrored");
  assert.equal(shape({ ...good, a1: good.h1, h1: good.a1 }), "crossed", "a twist");
  assert.equal(shape({ ...good, h8: [200, 350] }), "crossed", "a dent");
  assert.equal(shape({ ...good, h8: good.a8 }), "crossed", "two on one point");
});

test("rotating moves a1 clockwise, never mirrors, and comes round in four", () => {
  assert.deepEqual(rotate(good).a1, good.a8);
  let corners = good;
  for (let turn = 0; turn < 4; turn++) {
    corners = rotate(corners);
    assert.equal(shape(corners), "good");
  }
  assert.deepEqual(corners, good);
});

test("the starting corners are good and inside a picture of any shape", () => {
  for (const size of [
    { width: 1920, height: 1080 },
    { width: 480, height: 640 },
  ]) {
    const corners = startingCorners(size);
    assert.equal(shape(corners), "good");
    for (const point of Object.values(corners)) assert.deepEqual(clampInto(point, size), point);
  }
});

test("a point on a scaled, offset video is found in the source", () => {
  const box = { left: 40, top: 100, width: 320, height: 240 };
  assert.deepEqual(screenToSource([120, 340], box, { width: 1280, height: 960 }), [320, 960]);
});

test("a point outside the picture is brought to its edge", () => {
  assert.deepEqual(clampInto([-5, 900], { width: 640, height: 480 }), [0, 479]);
});
