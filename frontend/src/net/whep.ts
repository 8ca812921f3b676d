import { bearer, Refusal } from "./http";

/** Host candidates take milliseconds. A browser that dawdles offers those it has; koi learns the rest from its checks. */
const gatherLimitMs = 1000;

/** Connects `peer` to koi. Aborting `signal` gives up, and ends the session on the server if there is one. */
export async function negotiate(peer: RTCPeerConnection, token: string, signal: AbortSignal): Promise<void> {
  const headers = bearer(token);
  await peer.setLocalDescription(await peer.createOffer());
  await gathered(peer);
  const response = await fetch("/whep", {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/sdp" },
    body: peer.localDescription?.sdp,
    signal,
  });
  const body = await response.text();
  if (response.status !== 201) throw new Refusal(response.status, body.trim());
  const resource = response.headers.get("Location");
  if (resource) {
    signal.addEventListener("abort", () => {
      // If this is lost, koi drops the session when it times out.
      fetch(resource, { method: "DELETE", headers, keepalive: true }).catch(() => undefined);
    });
  }
  await peer.setRemoteDescription({ type: "answer", sdp: body });
}

function gathered(peer: RTCPeerConnection): Promise<void> {
  return new Promise((resolve) => {
    const check = () => peer.iceGatheringState === "complete" && resolve();
    peer.addEventListener("icegatheringstatechange", check);
    setTimeout(resolve, gatherLimitMs);
    check();
  });
}
