import { create, element } from "../dom";
import type { Panel } from "../state";
import { news } from "./news";

/** Lines stay for a while, since removing one may cut its reading short. */
const keptLines = 8;

/** Tells a screen reader only what is new, rather than the whole status whenever a part of it changes. */
export const announcer: Panel = () => {
  const log = element("announcer", HTMLElement);
  let told: string[] = [];

  return (state) => {
    const lines = news(state);
    log.append(...lines.filter((line) => !told.includes(line)).map((line) => create("p", "", line)));
    while (log.childElementCount > keptLines) log.firstElementChild?.remove();
    told = lines;
  };
};
