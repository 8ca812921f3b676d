// Other people's recordings, which lie beside the checkout.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../../shared/footage/", import.meta.url));
const absent = !existsSync(root) && `the footage is not at ${root}`;

/** The options of a test that uses it. In CI it must be there. */
export const needsFootage = { skip: !process.env.CI && absent };

export function footage(game) {
  assert.ok(!absent, absent);
  const folder = `${root}${game}/`;
  return { folder, truth: JSON.parse(readFileSync(`${folder}truth.json`, "utf8")) };
}
