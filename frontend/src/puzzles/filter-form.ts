import { element, fieldsOf, fillFields, onSubmit, whenChanged } from "../dom";
import { unfinished } from "../game/actions";
import { confirmed } from "../shell/question";
import { toast } from "../shell/toast";
import type { App, Panel } from "../state";
import type { Filter } from "../wire";
import { type FilterForm, fromFilter, toFilter } from "./filter";
import { themeName } from "./labels";

const form = () => element("filter", HTMLFormElement);

/** Asks for a puzzle by the filter as it stands on the page. Resolves to a refusal. */
async function request(app: App): Promise<string> {
  const { snapshot } = app.state();
  if (snapshot && unfinished(snapshot)) {
    const consequence = "It is not finished, and cannot be continued after the puzzle. koi keeps its moves.";
    if (!(await confirmed("Put this game away?", consequence, "Start the puzzle"))) return "";
  }
  const refusal = await app.send({ type: "puzzle", filter: toFilter(fieldsOf<FilterForm>(form())) });
  if (refusal) return refusal;
  app.update({ flipped: false });
  scrollTo(0, 0);
  return "";
}

export async function startPuzzle(app: App): Promise<void> {
  toast(await request(app));
}

/** Which puzzles come next. */
export const filterForm: Panel = (app) => {
  const theme = element("filter-theme", HTMLSelectElement);
  const range = element("filter-range", HTMLFieldSetElement);
  const difficulty = element("filter-difficulty", HTMLFieldSetElement);
  const showRange = () => {
    range.hidden = range.disabled = fieldsOf<FilterForm>(form()).difficulty !== "range";
  };

  form().addEventListener("input", showRange);
  onSubmit(form(), element("filter-error", HTMLElement), () => request(app));

  const drawThemes = whenChanged((themes: string[]) => {
    const chosen = themes.includes(theme.value) ? theme.value : "";
    const options = themes
      .map((name) => new Option(themeName(name), name))
      .sort((a, b) => a.text.localeCompare(b.text));
    theme.replaceChildren(new Option("Any theme", ""), ...options);
    theme.value = chosen;
  });
  const drawFilter = whenChanged((filter: Filter) => {
    fillFields(form(), fromFilter(filter));
    if (theme.selectedIndex < 0) theme.value = "";
    showRange();
  });
  const drawRated = whenChanged((rated: boolean) => {
    difficulty.disabled = !rated;
    element("filter-unrated", HTMLElement).hidden = rated;
    showRange();
  });

  return ({ snapshot }) => {
    if (!snapshot?.home) return;
    drawThemes(snapshot.home.bank.themes);
    drawFilter(snapshot.home.filter);
    drawRated(snapshot.home.bank.count > 0);
  };
};
