import { element, setText, whenChanged } from "../dom";
import type { Role } from "../roles";
import type { App, Panel } from "../state";
import { type View, viewAt, viewsOf, viewTitles } from "./views";

/** Goes to a view as a link would, but keeps the connection. */
export function navigate(app: App, view: View): void {
  if (view !== app.state().view) history.pushState(null, "", `/${view}`);
  arrive(app, view);
}

/** Does what loading a page would have: dialogs close, and reading starts from the top. */
function arrive(app: App, view: View): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  app.update({ view, draft: null, scoring: null });
  scrollTo(0, 0);
  element("view-title", HTMLElement).focus({ preventScroll: true });
}

/** Keeps the address, the title and the tabs in step with the view, and each role within its views. */
export const router: Panel = (app) => {
  const nav = element("tabs", HTMLElement);
  const title = element("view-title", HTMLElement);
  const tabs = [...nav.querySelectorAll("a")].map((link) => ({ link, view: viewAt(link.pathname) }));

  for (const { link, view } of tabs) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      navigate(app, view);
    });
  }
  addEventListener("popstate", () => {
    const view = viewAt(location.pathname, app.state().snapshot?.role);
    if (view !== app.state().view) arrive(app, view);
  });

  const draw = whenChanged(([shown, role]: [View, Role | undefined]) => {
    const offered: View[] = role ? viewsOf[role] : [];
    nav.hidden = offered.length < 2;
    for (const { link, view } of tabs) {
      link.hidden = !offered.includes(view);
      link.setAttribute("aria-current", view === shown ? "page" : "false");
    }
    setText(title, viewTitles[shown]);
    document.title = `${viewTitles[shown]} · koi`;
    if (!role) return;
    const allowed = viewAt(`/${shown}`, role);
    history.replaceState(null, "", `/${allowed}`);
    // Not within this render: the panels after this one would see the states out of order.
    if (allowed !== shown) queueMicrotask(() => app.update({ view: allowed }));
  });
  return ({ view, snapshot }) => draw([view, snapshot?.role]);
};
