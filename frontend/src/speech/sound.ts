import { element, setText } from "../dom";
import type { Panel } from "../state";
import { sayOnce } from "./cues";
import { openVoice, type Sound } from "./voice";

const labels: Record<Sound, string> = { unsupported: "", off: "Sound off", waiting: "Tap for sound", on: "Sound on" };

/** Says aloud what a player looking at the board would miss, and binds the switches for that. */
export const sound: Panel = () => {
  const button = element("sound", HTMLButtonElement);
  const label = element("sound-label", HTMLElement);
  const setting = element("browser-sound", HTMLInputElement);
  const test = element("test-sound", HTMLButtonElement);
  const voice = openVoice(draw);
  const follow = sayOnce(voice.say);

  function draw(): void {
    const now = voice.sound();
    button.hidden = setting.disabled = now === "unsupported";
    element("no-speech", HTMLElement).hidden = !button.hidden;
    button.dataset.sound = now;
    setText(label, labels[now]);
    setting.checked = now === "on" || now === "waiting";
    test.disabled = !setting.checked;
  }

  button.addEventListener("click", () => {
    if (voice.sound() !== "waiting") voice.setWanted(voice.sound() === "off");
    voice.wake();
  });
  setting.addEventListener("change", () => {
    voice.setWanted(setting.checked);
    voice.wake();
  });
  test.addEventListener("click", () => voice.say("This is how koi sounds. Knight to F3.", true));
  // Any other tap will do as well. One on a switch is left to it, or "Tap for sound" would turn the sound off.
  const onSwitch = (event: Event) => event.composedPath().some((node) => node === button || node === setting);
  for (const type of ["click", "touchend", "keydown"]) {
    addEventListener(type, (event) => onSwitch(event) || voice.wake(), { capture: true });
  }
  draw();

  // The snapshot outlives a connection, so nothing is said again on reconnecting.
  return ({ snapshot }) => follow(snapshot?.speech ?? []);
};
