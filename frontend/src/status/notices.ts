import { create, element, whenChanged, withCommands } from "../dom";
import { attempt } from "../shell/toast";
import type { Panel } from "../state";
import { sentence } from "../words";
import { type Notice, notices } from "./faults";

export function noticeItem({ title, text }: Notice): HTMLElement {
  return create("p", "notice", create("strong", "", title), " ", ...withCommands(sentence(text)));
}

/** The lasting faults under the status. Those that the camera reports can be overruled. */
export const noticeList: Panel = (app) => {
  const list = element("notices", HTMLElement);

  function item(notice: Notice): HTMLElement {
    const { problem, title, text } = notice;
    if (!problem) return noticeItem(notice);
    const ignore = create("button", "quiet", "Ignore");
    ignore.setAttribute("aria-description", title);
    ignore.addEventListener("click", () => {
      // The button is about to go, and would take the keyboard's place with it.
      element("status-title", HTMLElement).focus({ preventScroll: true });
      void attempt(app, { type: "dismiss", problem });
    });
    return create("div", "notice mild", create("p", "", ...withCommands(sentence(text))), ignore);
  }

  const draw = whenChanged((all: Notice[]) => list.replaceChildren(...all.map(item)));
  return (state) => draw(notices(state));
};
