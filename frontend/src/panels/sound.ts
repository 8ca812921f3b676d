import { element, setText } from "../dom";
import { centringAlert, flagAlert, sayOnce } from "../speech/alerts";
import { openVoice, type Sound } from "../speech/voice";
import type { Panel } from "../state";

const labels: Record<Sound, string> = { unsupported: "", off: "Sound off", waiting: "Tap for sound", on: "Sound on" };

/** Says aloud what a player looking at the board would miss, and binds the switch for that. */
export const sound: Panel = () => {
  const button = element("sound", HTMLButtonElement);
  const label = element("sound-label", HTMLElement);
  const voice = openVoice(draw);
  const sayFlag = sayOnce((line) => voice.say(line, true));
  const sayCentring = sayOnce(voice.say);

  function draw(): void {
    button.hidden = voice.sound() === "unsupported";
    button.dataset.sound = voice.sound();
    setText(label, labels[voice.sound()]);
  }

  button.addEventListener("click", () => {
    if (voice.sound() !== "waiting") voice.setWanted(voice.sound() === "off");
    voice.wake();
  });
  // Any other tap will do as well. One on the button is left to it, or "Tap for sound" would turn the sound off.
  for (const type of ["click", "touchend", "keydown"]) {
    addEventListener(type, (event) => event.composedPath().includes(button) || voice.wake(), { capture: true });
  }
  draw();

  // The snapshot outlives a connection, so a flag is not said again on reconnecting.
  return ({ snapshot }) => {
    sayFlag(snapshot && flagAlert(snapshot));
    sayCentring(snapshot && centringAlert(snapshot));
  };
};
