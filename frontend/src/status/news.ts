import { advice } from "../coach/advice";
import { lastPly } from "../notation";
import { robotNeed } from "../robot/needs";
import type { State } from "../state";
import { inWords, nameOf, sentence } from "../words";
import { describe } from "./describe";
import { played } from "./description";
import { describeOffer } from "./offer";

/** What a screen reader should have been told by now, in order. A wait that passes in a moment is left out. */
export function news(state: State): string[] {
  const { snapshot, connection } = state;
  const { tone, title, detail, steps } = describe(state);
  const ply = snapshot && lastPly(snapshot);
  const need = robotNeed(state);
  const lines = [
    need && `${sentence(need.title)} ${need.text}`.trim(),
    ply && `Move ${ply.number}, ${nameOf(snapshot, ply.color)}: ${inWords(ply)}.`,
  ];
  if (tone !== "busy") {
    const repeats = connection === "online" && snapshot && (snapshot.demo?.busy || detail === played(snapshot));
    // The steps come one at a time, as each is done.
    lines.push(sentence(title), repeats ? "" : detail, steps[0]);
  }
  lines.push(describeOffer(state)?.text, ...advice(state).map(({ label, text }) => `${label} ${text}`.trim()));
  return lines.filter((line): line is string => Boolean(line));
}
