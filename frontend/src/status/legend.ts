import { marks } from "../board/marks";
import { element } from "../dom";
import type { Panel } from "../state";

/** Explains those outlines and arrows that are on the board now. */
export const legend: Panel = () => {
  const list = element("legend", HTMLElement);
  const entries = [...list.querySelectorAll("li")];

  return (state) => {
    const { squares, arrows } = marks(state);
    const drawn: string[] = [...squares.map(([, kind]) => kind), ...arrows.map(({ kind }) => kind)];
    for (const entry of entries) entry.hidden = !drawn.includes(entry.dataset.mark ?? "");
    list.hidden = state.connection !== "online" || entries.every(({ hidden }) => hidden);
  };
};
