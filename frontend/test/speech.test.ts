import assert from "node:assert/strict";
import { test } from "node:test";
import { centringAlert, flagAlert, sayOnce } from "../src/speech/alerts";
import { pronounce } from "../src/speech/pronounce";
import { openVoice } from "../src/speech/voice";
import { snapshot } from "./fixture";

test("notation is spelt out, and words are left alone", () => {
  for (const [line, want] of [
    ["Centre a piece on a4.", "Centre a piece on A4."],
    ["It shows Nbd7, not Qxe5+.", 'It shows knight "B" D7, not queen takes E5 check.'],
    ["axb8=N#", '"A" takes B8 promoting to a knight checkmate'],
    ["R1e2 or e2e4", "rook 1 E2 or E2 E4"],
    ["O-O-O+ or O-O.", "long castling check or short castling."],
    ["The kings show 1/2-1/2.", "The kings show a draw."],
    ["Be exact: a bad h264 feed, 10-0", "Be exact: a bad h264 feed, 10-0"],
  ]) {
    assert.equal(pronounce(line), want);
  }
});

test("a flag is said with its squares, unless it names them or they are many", () => {
  const line = (reason: string, squares: string[]) => flagAlert(snapshot({ flag: { reason, squares } })).line;
  assert.equal(line("no legal move fits", ["e2", "e5"]), "No legal move fits. Check e2 and e5.");
  assert.equal(line("Nf3 is pinned.", ["g1", "f3"]), "Nf3 is pinned.");
  assert.equal(line("Covered.", ["a1", "a2", "a3", "a4", "a5"]), "Covered.");
});

test("of the problems, only a piece to centre is said", () => {
  const alert = (kind: string) => centringAlert(snapshot({ problems: [{ kind, text: "Do it.", squares: ["c3"] }] }));
  assert.deepEqual([alert("glare"), alert("off_centre")?.line], [null, "Do it."]);
});

test("an alert is said once while any stands, and withdrawn when it ends", () => {
  const log: string[] = [];
  const follow = sayOnce((line) => {
    log.push(line);
    return () => log.push(`hush ${line}`);
  });
  for (const key of ["", "a", "a", "b", "a", "", "a"]) follow(key ? { key, line: key } : null);
  assert.deepEqual(log, ["a", "hush a", "b", "hush b", "a"]);
});

/** Stands in for the browser. Returns the list of its calls: an utterance for speak, and a marker for cancel. */
function fakeBrowser(): unknown[] {
  const calls: unknown[] = [];
  const stored = new Map();
  Object.assign(globalThis, {
    window: { speechSynthesis: { speak: (said) => calls.push(said), cancel: () => calls.push({ text: "cancel" }) } },
    document: { documentElement: { lang: "en" } },
    localStorage: { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) },
    SpeechSynthesisUtterance: class {
      constructor(readonly text: string) {}
    },
  });
  return calls;
}

const texts = (calls: unknown[]) => calls.map(({ text }) => text);
const ignore = () => {};

test("lines take turns, and withdrawing one leaves the others", () => {
  const calls = fakeBrowser();
  const voice = openVoice(ignore);
  const [, second, third] = ["one", "two", "three", "four"].map((line) => voice.say(line));
  third();
  calls[0].onend({});
  second();
  calls[1].onerror({ error: "interrupted" });
  assert.deepEqual(texts(calls), ["one", "two", "cancel", "four"]);
});

test("an urgent line cuts in, and the other starts again after it", () => {
  const calls = fakeBrowser();
  const voice = openVoice(ignore);
  voice.say("one");
  voice.say("two", true);
  calls[2].onend({});
  assert.deepEqual(texts(calls), ["one", "cancel", "two", "one"]);
});

test("a line that the browser refuses waits for a tap", () => {
  const calls = fakeBrowser();
  const voice = openVoice(ignore);
  voice.say("one");
  calls[0].onerror({ error: "not-allowed" });
  assert.equal(voice.sound(), "waiting");
  voice.wake();
  voice.wake();
  assert.deepEqual([voice.sound(), ...texts(calls)], ["on", "one", "one"]);
});

test("silence is remembered, and a browser with no speech is no fault", () => {
  const calls = fakeBrowser();
  openVoice(ignore).setWanted(false);
  const muted = openVoice(ignore);
  muted.wake();
  muted.say("one");
  assert.deepEqual([muted.sound(), calls], ["off", []]);

  window.speechSynthesis = undefined;
  const mute = openVoice(ignore);
  mute.say("one")();
  assert.equal(mute.sound(), "unsupported");
});
