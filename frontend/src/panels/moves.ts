import { describeResult } from "../describe";
import { create, element, whenChanged } from "../dom";
import { initialPlacement, type Row, scoreRows } from "../notation";
import type { Panel } from "../state";
import type { Ply, Result, Segment } from "../wire";

/** The score sheet. */
export const moves: Panel = () => {
  const sheet = element("moves", HTMLElement);
  const draw = whenChanged(([segments, result]: [Segment[], Result | null]) => {
    const latest = segments.at(-1)?.plies.at(-1);
    const parts = segments.flatMap((segment, index) => segmentParts(segment, index, latest));
    if (result) parts.push(create("p", "result", create("strong", "", result.score), " ", describeResult(result)));
    sheet.replaceChildren(...(parts.length ? parts : [create("p", "empty", "No moves yet")]));
    sheet.scrollTop = sheet.scrollHeight;
  });
  return ({ snapshot }) => draw([snapshot?.segments ?? [], snapshot?.result ?? null]);
};

function segmentParts({ fen, plies }: Segment, index: number, latest: Ply | undefined): HTMLElement[] {
  const parts: HTMLElement[] = [];
  if (index > 0 || !fen.startsWith(`${initialPlacement} w`)) {
    const heading = create("p", "segment", index > 0 ? "Board edited" : "From a set position");
    heading.title = fen;
    parts.push(heading);
  }
  if (plies.length) parts.push(create("ol", "", ...scoreRows(plies).map((row) => rowItem(row, latest))));
  return parts;
}

function rowItem({ number, white, black }: Row, latest: Ply | undefined): HTMLElement {
  const cell = (ply: Ply) => create("span", ply === latest ? "ply latest" : "ply", ply.san);
  const item = create("li", "", create("span", "number", `${number}.`));
  item.append(white ? cell(white) : create("span", "skipped", "…"));
  if (black) item.append(cell(black));
  return item;
}
