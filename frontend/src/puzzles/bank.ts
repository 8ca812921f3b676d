import { element, setText, whenChanged, withCommands } from "../dom";
import { attempt } from "../shell/toast";
import type { Panel } from "../state";
import type { Bank } from "../wire";
import { countOf, sentence } from "../words";
import { describeDownload } from "./labels";

function describeBank({ count, own, download }: Bank, owner: boolean): [title: string, text: string] {
  if (download) return ["Downloading puzzles", "You can play meanwhile, or close this page."];
  if (count) return [countOf(count, "rated puzzle"), "From the Lichess puzzle database."];
  const offer = owner
    ? "Download Lichess’s free puzzles, a few hundred MB,"
    : "Ask the owner to download Lichess’s puzzles";
  return [
    "Get rated puzzles",
    `${offer} to earn a rating. Until then koi uses ${countOf(own, "puzzle")} of its own, which are unrated.`,
  ];
}

/** The puzzles that there are, and the download of more. */
export const bank: Panel = (app) => {
  const card = element("bank", HTMLElement);
  const title = element("bank-title", HTMLElement);
  const get = element("bank-get", HTMLButtonElement);
  const progress = element("bank-progress", HTMLProgressElement);

  for (const [id, type] of [
    ["bank-get", "get_puzzles"],
    ["bank-cancel", "cancel_puzzles"],
  ] as const) {
    element(id, HTMLButtonElement).addEventListener("click", () => {
      // The button is about to go, and would take the keyboard's place with it.
      title.focus({ preventScroll: true });
      void attempt(app, { type });
    });
  }

  const draw = whenChanged(([now, owner]: [Bank, boolean]) => {
    const { count, download, problem } = now;
    const [heading, text] = describeBank(now, owner);
    setText(title, heading);
    setText(element("bank-text", HTMLElement), text);
    card.classList.toggle("offered", !count || download !== null);
    element("bank-problem", HTMLElement).replaceChildren(...withCommands(sentence(download ? "" : (problem ?? ""))));
    get.hidden = download !== null;
    get.classList.toggle("primary", !count);
    setText(get, problem ? "Try again" : count ? "Download again" : "Download puzzles");
    element("bank-download", HTMLElement).hidden = !download;
    if (!download) return;
    if (download.total) progress.value = download.bytes / download.total;
    else progress.removeAttribute("value");
    setText(element("bank-read", HTMLElement), describeDownload(download));
  });

  return ({ snapshot }) => {
    if (snapshot?.home) draw([snapshot.home.bank, snapshot.role === "owner"]);
  };
};
