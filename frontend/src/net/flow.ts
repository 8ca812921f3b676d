export const pollMs = 250;
/** Longer than a slow camera's gap between frames, shorter than a move. */
export const stallMs = 2000;

/** Reports whether frames are being decoded, since a video element goes on showing its last one. */
export function watchFlow(receiver: RTCRtpReceiver, signal: AbortSignal, report: (flowing: boolean) => void): void {
  let flowing = false;
  let frames = 0;
  let polledAt = Date.now();
  let advancedAt = 0;

  function set(value: boolean): void {
    if (value === flowing || signal.aborted) return;
    flowing = value;
    report(value);
  }

  async function poll(): Promise<void> {
    const decoded = await framesDecoded(receiver).catch(() => frames);
    // The wall clock runs on through sleep. Frames counted across a long gap may be from before it.
    const now = Date.now();
    if (decoded > frames && now - polledAt < stallMs) advancedAt = now;
    frames = decoded;
    polledAt = now;
    set(!document.hidden && now - advancedAt < stallMs);
    if (!signal.aborted) setTimeout(poll, pollMs);
  }

  // A hidden page may be frozen at any moment, and must not wake up saying "live".
  document.addEventListener("visibilitychange", () => set(false), { signal });
  void poll();
}

async function framesDecoded(receiver: RTCRtpReceiver): Promise<number> {
  let frames = 0;
  (await receiver.getStats()).forEach((stats: RTCInboundRtpStreamStats) => {
    if (stats.type === "inbound-rtp") frames += stats.framesDecoded ?? 0;
  });
  return frames;
}
