import { recall, remember } from "../storage";

/** Sound is "waiting" while it is wanted but the browser may need a tap first. */
export type Sound = "unsupported" | "off" | "waiting" | "on";

/** Voice says lines one after another. */
export interface Voice {
  sound(): Sound;
  /** An urgent line cuts in. Returns a function that withdraws the line, whether it is being said or still waits. */
  say(line: string, urgent?: boolean): () => void;
  /** Call it from within a tap or a key press, which is when browsers first allow speech. */
  wake(): void;
  setWanted(wanted: boolean): void;
}

export function openVoice(changed: () => void): Voice {
  const synthesis: SpeechSynthesis | undefined = window.speechSynthesis;
  if (!synthesis) return { sound: () => "unsupported", say: () => () => {}, wake() {}, setWanted() {} };
  let wanted = recall("sound") !== "off";
  let awake = false;
  // The browser's own queue can only be cancelled whole, and drops what it was not allowed to say.
  let lines: { text: string }[] = [];
  let current: SpeechSynthesisUtterance | null = null;

  function setAwake(value: boolean): void {
    awake = value;
    changed();
  }

  /** Starts on the first line. It tries even before a tap, since a kiosk needs none. */
  function restart(): void {
    const interrupted = current;
    current = null;
    if (interrupted) synthesis?.cancel();
    if (!lines[0]) return;
    const utterance = new SpeechSynthesisUtterance(lines[0].text);
    const finish = (event: Event) => {
      if (current !== utterance) return;
      current = null;
      if ((event as SpeechSynthesisErrorEvent).error === "not-allowed") return setAwake(false);
      lines.shift();
      restart();
    };
    utterance.lang = document.documentElement.lang;
    utterance.onstart = () => setAwake(true);
    utterance.onend = utterance.onerror = finish;
    current = utterance;
    synthesis?.speak(utterance);
  }

  function say(text: string, urgent = false): () => void {
    const line = { text };
    if (wanted) lines = urgent ? [line, ...lines] : [...lines, line];
    if (lines[0] === line) restart();
    return () => {
      const first = lines[0] === line;
      lines = lines.filter((other) => other !== line);
      if (first) restart();
    };
  }

  function wake(): void {
    if (awake || !wanted) return;
    setAwake(true);
    // iOS stays silent unless its first utterance comes from the tap itself, so an empty one stands in.
    if (lines.length) restart();
    else synthesis?.speak(new SpeechSynthesisUtterance(""));
  }

  function setWanted(value: boolean): void {
    wanted = value;
    remember("sound", wanted ? "on" : "off");
    lines = [];
    restart();
    changed();
  }

  return { sound: () => (wanted ? (awake ? "on" : "waiting") : "off"), say, wake, setWanted };
}
