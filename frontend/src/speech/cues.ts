import type { Cue } from "../wire";
import type { Voice } from "./voice";

/**
 * Follows the cues of successive snapshots. Each is said once, until there has been none of its kind,
 * and is cut short when it no longer holds.
 */
export function sayOnce(say: Voice["say"]): (cues: Cue[]) => void {
  const kinds = new Map<string, { said: Set<string>; key: string; withdraw?: () => void }>();
  return (cues) => {
    // From the last, since withdrawing the line being said starts the one after it.
    for (const [kind, standing] of [...kinds].reverse()) {
      const now = cues.find((cue) => cue.kind === kind);
      if (now?.key !== standing.key) standing.withdraw?.();
      if (!now) kinds.delete(kind);
    }
    for (const { kind, key, text, urgent } of cues) {
      const { said = new Set<string>(), key: before } = kinds.get(kind) ?? {};
      if (key === before) continue;
      kinds.delete(kind);
      kinds.set(kind, { said, key, withdraw: said.has(key) ? undefined : say(text, urgent) });
      said.add(key);
    }
  };
}
