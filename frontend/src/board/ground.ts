import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";

/** A chessground that applies no rules of its own. */
export function createGround(host: HTMLElement, config: Config): Api {
  const ground = Chessground(host, {
    autoCastle: false,
    premovable: { enabled: false },
    drawable: { enabled: false },
    animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 220 },
    disableContextMenu: true,
    ranksPosition: "left",
    ...config,
  });
  // chessground remembers where it is on screen, but text above it may have grown since.
  addEventListener("pointerdown", () => ground.state.dom.bounds.clear(), { capture: true });
  return ground;
}
