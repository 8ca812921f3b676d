import assert from "node:assert/strict";
import { test } from "node:test";
import { sayOnce } from "../src/speech/cues";
import { openVoice } from "../src/speech/voice";

function listen(...snapshots: string[][]): string[] {
  const log: string[] = [];
  const follow = sayOnce((line, urgent) => {
    log.push(urgent ? `${line}!` : line);
    return () => log.push(`hush ${line}`);
  });
  for (const keys of snapshots) follow(keys.map((key) => ({ kind: key[0], key, text: key, urgent: key[0] === "u" })));
  return log;
}

test("a cue is said once while any of its kind stands, and withdrawn when it ends", () => {
  assert.deepEqual(listen([], ["a1"], ["a1"], ["a2"], ["a1"], [], ["a1"]), ["a1", "hush a1", "a2", "hush a2", "a1"]);
});

test("kinds are followed apart, and what has gone is withdrawn, last first, before anything new is said", () => {
  assert.deepEqual(listen(["a1", "b1"], ["a1", "b1", "u1"], ["b2", "u1"]), [
    "a1",
    "b1",
    "u1!",
    "hush b1",
    "hush a1",
    "b2",
  ]);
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
