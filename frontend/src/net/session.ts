import type { Answer, Request } from "../state";
import { Channel, type Command, HaltChannel, type Reply, type Snapshot } from "../wire";
import { watchFlow } from "./flow";
import { negotiate } from "./whep";

/** Time to the first snapshot, and for a reply, before koi is taken to be gone. */
const patienceMs = 10_000;

export const notConnected: Answer = { refusal: "Not connected to koi. Try again in a moment." };
const unanswered: Answer = { refusal: "The connection was lost before koi answered." };

/** Session is one peer connection. Once closed or lost it reports nothing more. */
export interface Session {
  ask(request: Request): Promise<Answer>;
  /** Resolves only once koi has answered. */
  halt(): Promise<void>;
  close(): void;
}

export interface SessionEvents {
  stream(stream: MediaStream): void;
  flow(flowing: boolean): void;
  snapshot(snapshot: Snapshot): void;
  lost(cause?: unknown): void;
}

export function openSession(token: string, on: SessionEvents): Session {
  const ending = new AbortController();
  const { signal } = ending;
  const peer = new RTCPeerConnection({ bundlePolicy: "max-bundle" });
  const { receiver } = peer.addTransceiver("video", { direction: "recvonly" });
  const channel = peer.createDataChannel(Channel);
  const halts = peer.createDataChannel(HaltChannel);
  const waiting = new Map<number, (answer: Answer) => void>();
  const joining = setTimeout(lose, patienceMs);
  let lastId = 0;
  let position: string | undefined;

  function close(): void {
    ending.abort();
    clearTimeout(joining);
    peer.close();
    for (const settle of waiting.values()) settle(unanswered);
  }

  function lose(cause?: unknown): void {
    if (signal.aborted) return;
    close();
    on.lost(cause);
  }

  function receive(event: MessageEvent<string>): void {
    const message: Snapshot | Reply = JSON.parse(event.data);
    if (message.type === "reply") {
      waiting.get(message.id)?.({ ...message, refusal: message.error ?? "" });
    } else if (message.type === "snapshot") {
      clearTimeout(joining);
      position = message.position;
      on.snapshot(message);
    }
  }

  function ask(request: Request): Promise<Answer> {
    if (channel.readyState !== "open" || position === undefined) return Promise.resolve(notConnected);
    const command: Command = { ...request, id: ++lastId, position };
    channel.send(JSON.stringify(command));
    return new Promise((resolve) => {
      const deadline = setTimeout(lose, patienceMs);
      waiting.set(command.id, (answer) => {
        clearTimeout(deadline);
        waiting.delete(command.id);
        resolve(answer);
      });
    });
  }

  function halt(): Promise<void> {
    if (halts.readyState === "open") halts.send("halt");
    return new Promise((resolve) => halts.addEventListener("message", () => resolve(), { once: true, signal }));
  }

  // On a LAN a new connection is quicker than waiting to see whether a disconnected one recovers.
  const checkPeer = () => ["disconnected", "failed", "closed"].includes(peer.connectionState) && lose();
  peer.addEventListener("connectionstatechange", checkPeer, { signal });
  peer.addEventListener("track", ({ track }) => on.stream(new MediaStream([track])), { signal });
  channel.addEventListener("message", receive, { signal });
  channel.addEventListener("close", () => lose(), { signal });
  watchFlow(receiver, signal, on.flow);
  negotiate(peer, token, signal).catch(lose);
  return { ask, halt, close };
}
