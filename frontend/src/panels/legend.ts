import { element } from "../dom";
import { marks } from "../marks";
import type { Panel } from "../state";

/** Explains those outlines that are on the board now. */
export const legend: Panel = () => {
  const list = element("legend", HTMLElement);
  const entries = [...list.querySelectorAll("li")];

  return (state) => {
    const drawn = state.connection === "online" ? marks(state).squares : [];
    for (const entry of entries) entry.hidden = !drawn.some(([, kind]) => kind === entry.dataset.mark);
    list.hidden = entries.every(({ hidden }) => hidden);
  };
};
