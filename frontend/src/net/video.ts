import type { Obstacle } from "../state";
import type { ICEServer } from "../wire";
import { watchFlow } from "./flow";
import { Impasse, type Line } from "./session";

/** What keeps this browser from ever playing koi's video, if anything does. */
export function browserObstacle(): Obstacle | null {
  if (typeof RTCPeerConnection !== "function" || typeof RTCRtpReceiver !== "function") return "missing";
  const codecs = RTCRtpReceiver.getCapabilities?.("video")?.codecs;
  return !codecs || codecs.some(({ mimeType }) => /h264/i.test(mimeType)) ? null : "codec";
}

/** A peer connection that reports its video, and lasts as long as the line. It has yet to be negotiated. */
export function receiveVideo({ signal, report, lose }: Line, iceServers: ICEServer[]): RTCPeerConnection {
  const peer = new RTCPeerConnection({ bundlePolicy: "max-bundle", iceServers });
  signal.addEventListener("abort", () => peer.close());
  const { receiver } = peer.addTransceiver("video", { direction: "recvonly" });
  // On a LAN a new connection is quicker than waiting to see whether a disconnected one recovers.
  const check = () => ["disconnected", "failed", "closed"].includes(peer.connectionState) && lose(new Impasse());
  peer.addEventListener("connectionstatechange", check, { signal });
  peer.addEventListener("track", ({ track }) => report({ stream: new MediaStream([track]) }), { signal });
  watchFlow(receiver, signal, (flowing) => report({ flowing }));
  return peer;
}
