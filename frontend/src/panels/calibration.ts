import { element, onSubmit, setText, whenChanged } from "../dom";
import { rotate, type Shape, shape, startingCorners } from "../geometry/corners";
import type { App, Panel } from "../state";
import type { Corners } from "../wire";

const warnings: Record<Shape, string> = {
  good: "",
  crossed: "These corners are crossed. Put one on each corner of the board, so that the outline has no twist or dent.",
  mirrored: "These corners are mirrored. Swap h1 and a8: seen from above, a1, h1, h8 and a8 run anticlockwise.",
};

export function openCalibration(app: App): void {
  const { snapshot } = app.state();
  if (!snapshot?.camera.width) return;
  app.update({ draft: snapshot.corners ?? startingCorners(snapshot.camera) });
  scrollTo(0, 0);
  element("calibration-title", HTMLElement).focus({ preventScroll: true });
}

/** Opens, saves and cancels the calibration. */
export const calibration: Panel = (app) => {
  const form = element("calibration", HTMLFormElement);
  const open = element("calibrate", HTMLButtonElement);
  const warning = element("calibration-warning", HTMLElement);
  const error = element("calibration-error", HTMLElement);
  // It opens by itself only once, so that Cancel leads to the rest of the page.
  let offered = false;

  function close(): void {
    app.update({ draft: null });
    open.focus({ preventScroll: true });
  }

  open.addEventListener("click", () => openCalibration(app));
  element("calibration-cancel", HTMLButtonElement).addEventListener("click", close);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && app.state().draft && close());
  element("calibration-rotate", HTMLButtonElement).addEventListener("click", () => {
    const { draft } = app.state();
    if (draft) app.update({ draft: rotate(draft) });
  });
  onSubmit(form, error, () => app.send({ type: "calibrate", corners: app.state().draft }), close);

  const judge = whenChanged((draft: Corners | null) => {
    setText(warning, draft ? warnings[shape(draft)] : "");
    setText(error, "");
  });

  return ({ snapshot, draft }) => {
    judge(draft);
    open.disabled = !snapshot?.camera.width;
    if (snapshot?.corners) offered = false;
    else if (snapshot?.camera.width && !offered) {
      offered = true;
      // Not within this render: the panels after this one would see the states out of order.
      if (!draft) queueMicrotask(() => openCalibration(app));
    }
  };
};
