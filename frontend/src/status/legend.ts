import { marks } from "../board/marks";
import { element } from "../dom";
import type { Panel } from "../state";

/** Explains those outlines and arrows that are on the board now. */
export const legend: Panel = () => {
  const list = element("legend", HTMLElement);
  const entries = [...list.querySelectorAll("li")];

  return (state) => {
    const { squares, arrows } = marks(state);
    // The squares of a move need no explaining, and a line that came and went with each would shift the diagram.
    const explained = squares.filter(([, kind]) => kind !== "expected" || !state.snapshot?.expect.move);
    const drawn: string[] = [...explained.map(([, kind]) => kind), ...arrows.map(({ kind }) => kind)];
    for (const entry of entries) entry.hidden = !drawn.includes(entry.dataset.mark ?? "");
    list.hidden = state.connection !== "online" || entries.every(({ hidden }) => hidden);
  };
};
