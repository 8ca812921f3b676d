import assert from "node:assert/strict";
import { test } from "node:test";
import { invert, type Point, project, type Quad, squareToQuad } from "../src/geometry/homography";

function assertNear(actual: Point, expected: Point): void {
  assert.ok(Math.hypot(actual[0] - expected[0], actual[1] - expected[1]) < 1e-6, `${actual} is not ${expected}`);
}

// biome-ignore format: a table
const views: Record<string, Quad> = {
  "from overhead": [[100, 500], [500, 500], [500, 100], [100, 100]],
  "from White's seat": [[0, 400], [600, 400], [450, 100], [150, 100]],
  "askew, from the side": [[506, 376], [590, 41], [142, 90], [37, 344]],
};
// biome-ignore format: a table
const board: Quad = [[0, 0], [8, 0], [8, 8], [0, 8]];

for (const [name, quad] of Object.entries(views)) {
  const view = squareToQuad(8, quad);

  test(`${name}, the board's corners land on the quad's`, () => {
    for (const [index, corner] of board.entries()) assertNear(project(view, corner), quad[index]);
  });

  test(`${name}, the inverse leads back to the board`, () => {
    for (const point of [...board, [4.5, 3.5], [-1, 9]] as Point[]) {
      assertNear(project(invert(view), project(view, point)), point);
    }
  });
}

test("the board's middle is where the diagonals cross, not the mean of the corners", () => {
  assertNear(project(squareToQuad(8, views["from White's seat"]), [4, 4]), [300, 200]);
});
