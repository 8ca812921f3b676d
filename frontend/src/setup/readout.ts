import { create, element, setText, whenChanged } from "../dom";
import { files } from "../geometry/board";
import { problemNotice } from "../status/faults";
import { noticeItem } from "../status/notices";
import type { Diagnostics, Problem, SquareReading } from "../wire";
import { describeReading, percent, summarise } from "./readings";

/** Below this a square's figure is picked out, so that the eye goes to the weak ones. */
const sureConfidence = 0.5;

/** Binds the live part of Diagnostics. Its function draws what koi sees, or with null, that this is not known. */
export function readout(): (now: Diagnostics | null) => void {
  const image = element("reading-board", HTMLImageElement);
  const absent = element("reading-absent", HTMLElement);
  const summary = element("reading-summary", HTMLElement);
  const motion = element("motion", HTMLMeterElement);
  const motionText = element("motion-text", HTMLElement);
  const problemList = element("reading-problems", HTMLElement);
  const table = element("reading-squares", HTMLElement);
  const cells = layOut(table);

  const drawProblems = whenChanged((problems: Problem[] | null) => {
    const items = problems?.map((problem) => noticeItem(problemNotice(problem))) ?? [];
    if (problems?.length === 0) items.push(create("p", "all-well", "Nothing is wrong with the picture."));
    problemList.replaceChildren(...items);
  });

  return (now) => {
    image.hidden = table.hidden = !now?.board;
    if (now?.board && image.src !== now.board) image.src = now.board;
    absent.hidden = Boolean(now?.board);
    setText(absent, now ? "There is no board to read. koi needs a picture and the corners." : "Waiting for koi…");
    for (const reading of now?.squares ?? []) cells.get(reading.square)?.(reading);
    setText(summary, summarise(now?.squares ?? []));
    motion.value = now?.motion ?? 0;
    setText(motionText, now ? `${percent(now.motion)}%` : "");
    // Until there is a board, the picture has not been judged.
    drawProblems(now && (now.board || now.problems.length) ? now.problems : null);
  };
}

/** Fills the table with a1 at the bottom left. Returns the function that draws each square. */
function layOut(table: HTMLElement): Map<string, (reading: SquareReading) => void> {
  const cells = new Map<string, (reading: SquareReading) => void>();
  for (let rank = 8; rank > 0; rank--) {
    const row = table.appendChild(create("div", ""));
    row.setAttribute("role", "row");
    for (const file of files) {
      const cell = row.appendChild(create("span", "reading"));
      cell.setAttribute("role", "cell");
      const figure = cell.appendChild(create("span", ""));
      cells.set(`${file}${rank}`, (reading) => drawCell(cell, figure, reading));
    }
  }
  return cells;
}

function drawCell(cell: HTMLElement, figure: HTMLElement, reading: SquareReading): void {
  const { content, confidence, agrees, hidden } = reading;
  cell.dataset.content = content;
  cell.dataset.verdict = hidden ? "hidden" : !agrees ? "differs" : confidence < sureConfidence ? "unsure" : "agrees";
  cell.title = describeReading(reading);
  cell.setAttribute("aria-label", cell.title);
  setText(figure, hidden ? "" : String(percent(confidence)));
}
