import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { browserToken, dropRefused, keepForBrowser } from "../src/net/token";
import { viewAt } from "../src/shell/views";

test("an address leads to its view, or to the role's natural one", () => {
  for (const [path, role, want] of [
    ["/", "owner", "play"],
    ["/setup", "board", "setup"],
    ["/coach", undefined, "coach"],
    ["/coach", "remote", "play"],
    ["/watch", "remote", "watch"],
    ["/", "spectator", "watch"],
    ["/play", "feed", "watch"],
  ]) {
    assert.equal(viewAt(path, role), want, `${path} for ${role}`);
  }
});

test("the browser keeps the link that may do most, until it is refused", () => {
  const stored = new Map([["koi.token", "from before there were roles"]]);
  globalThis.localStorage = { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) };
  keepForBrowser("board", "board");
  dropRefused("board");
  assert.equal(browserToken(), "from before there were roles");
  keepForBrowser("replaced", "owner");
  assert.equal(browserToken(), "replaced");
  dropRefused("replaced");
  keepForBrowser("spectator", "spectator");
  assert.equal(browserToken(), "spectator");
  keepForBrowser("remote", "remote");
  assert.equal(browserToken(), "remote");
});

test("the scripts come to under 150 kB gzipped", () => {
  const scripts = readdirSync("dist").filter((name) => name.endsWith(".js"));
  const bytes = scripts.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0);
  assert.ok(bytes > 0 && bytes < 150_000, `${bytes} bytes`);
});
