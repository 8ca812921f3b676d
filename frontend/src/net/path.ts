import type { Facts } from "./session";

/** The fields that are read from getStats(), whichever kind of entry has them. */
interface Entry extends Partial<RTCIceCandidatePairStats> {
  selectedCandidatePairId?: string;
  /** Firefox marks the pair itself. */
  selected?: boolean;
  candidateType?: string;
  protocol?: string;
  relayProtocol?: string;
}

/** The route that ICE has chosen, and the round trip of its last check. */
export function pathOf(stats: ReadonlyMap<string, Entry>): Facts {
  const entries = [...stats.values()];
  const chosen = entries.find((entry) => entry.selectedCandidatePairId)?.selectedCandidatePairId;
  const pair = stats.get(chosen ?? "") ?? entries.find((entry) => entry.selected);
  if (!pair) return {};
  const ends = [pair.localCandidateId, pair.remoteCandidateId].map((id) => stats.get(id ?? ""));
  const relayed = ends.some((end) => end?.candidateType === "relay" || end?.relayProtocol);
  const seconds = pair.currentRoundTripTime;
  return {
    route: relayed ? "relayed" : ends.some((end) => end?.protocol === "tcp") ? "tcp" : "direct",
    roundTripMs: seconds === undefined ? null : Math.round(seconds * 1000),
  };
}
