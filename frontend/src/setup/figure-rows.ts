import type { Encoder, Figures, Viewer } from "../wire";

type Row = [name: string, text: string];

const transports: Record<string, string> = { udp: "direct", tcp: "TCP", turn: "relayed", websocket: "pictures only" };

const fps = (value: number) => `${Math.round(value)} frames/s`;
const ms = (value: number) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

export function figureRows({ capture_fps, vision, encoders, viewers, relay }: Figures): Row[] {
  const rows: Row[] = [
    ["Camera", fps(capture_fps)],
    ["Vision", `${fps(vision.fps)}, ${ms(vision.mean_ms)} each, ${ms(vision.longest_ms)} at most`],
    ...encoders.map(encoderRow),
  ];
  if (relay) rows.push(["Relay", relay.connected ? "Connected" : `Not connected. ${relay.problem ?? ""}`]);
  return [...rows, ["Viewers", String(viewers.length)], ...viewerRows(viewers)];
}

function encoderRow({ name, width, height, bits_per_second, encode_ms, dropped, ...encoder }: Encoder): Row {
  const rate = `${Math.round(bits_per_second / 1000)} kbit/s`;
  return [
    `Video, ${name}`,
    `${width}×${height}, ${fps(encoder.fps)}, ${rate}, ${ms(encode_ms)} each, ${dropped} dropped`,
  ];
}

/** Those who are alike share a row, with the worst of their figures, so that a full hall still fits. */
function viewerRows(viewers: Viewer[]): Row[] {
  const groups = new Map<string, Viewer[]>();
  for (const viewer of viewers) {
    const key = [viewer.role, viewer.transport, viewer.encoder].join();
    groups.set(key, [...(groups.get(key) ?? []), viewer]);
  }
  return [...groups.values()].map((group) => {
    const [{ role, transport, encoder }] = group as [Viewer];
    const worst = (figure: "round_trip_ms" | "loss" | "dropped") => Math.max(...group.map((viewer) => viewer[figure]));
    const parts = [transports[transport] ?? transport, encoder];
    if (transport !== "websocket") {
      const trip = worst("round_trip_ms") ? ms(worst("round_trip_ms")) : "";
      parts.push(trip, `${Math.round(worst("loss") * 100)}% lost`, `${worst("dropped")} dropped`);
    }
    const text = parts.filter(Boolean).join(", ");
    return [`${group.length} × ${role}`, group.length > 1 && transport !== "websocket" ? `${text} at worst` : text];
  });
}
