import { element, setText } from "../dom";
import type { Obstacle, Panel, Route, State } from "../state";

const names: Record<Route, string> = {
  direct: "Direct",
  tcp: "TCP",
  relayed: "Relayed",
  pictures: "Pictures only",
  audience: "Media server",
  waiting: "No video",
};

const reasons: Record<Obstacle, string> = {
  blocked: "Video is blocked on this network, so koi sends pictures.",
  missing: "This browser has no WebRTC, so koi sends pictures.",
  codec: "This browser cannot play H.264 video, so koi sends pictures.",
};

function note({ route, obstacle }: State): string {
  if (route === "waiting")
    return "Sorry, koi is full. The game goes on here, and the video starts when someone leaves.";
  return route === "pictures" && obstacle ? reasons[obstacle] : "";
}

/** The connection's route and round trip, which are read only on request, and why there is no video, which is announced. */
export const routeLine: Panel = () => {
  const badge = element("route", HTMLElement);
  const name = element("route-name", HTMLElement);
  const trip = element("route-trip", HTMLElement);
  const figure = element("route-ms", HTMLElement);
  const why = element("route-note", HTMLElement);

  return (state) => {
    const { connection, route, roundTripMs } = state;
    badge.hidden = connection !== "online" || !route;
    trip.hidden = roundTripMs === null;
    setText(name, route ? names[route] : "");
    setText(figure, roundTripMs ? `${roundTripMs} ms` : "<1 ms");
    setText(why, badge.hidden ? "" : note(state));
  };
};
