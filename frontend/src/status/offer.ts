import { other } from "../notation";
import { plays } from "../roles";
import type { State } from "../state";
import { nameOf } from "../words";

/** What to say of a draw or takeback that was asked for, and whether this client is the one to answer. */
export function describeOffer({ connection, snapshot, view }: State): { text: string; answerable: boolean } | null {
  if (connection !== "online" || !snapshot?.offer || snapshot.result) return null;
  const { kind, by, declined } = snapshot.offer;
  const asked = nameOf(snapshot, other(by));
  if (declined) {
    const who = snapshot.seat === other(by) ? "You" : asked;
    return { text: `${who} declined the ${kind}. Play on.`, answerable: false };
  }
  if (by === snapshot.seat) {
    const deed = kind === "draw" ? "offered a draw" : "asked for a takeback";
    return { text: `You ${deed}. Waiting for ${asked} to answer.`, answerable: false };
  }
  const text = `${nameOf(snapshot, by)} ${kind === "draw" ? "offers a draw" : "asks for a takeback"}.`;
  return { text, answerable: plays(snapshot) && view !== "watch" };
}
