// The page for a browser source in OBS. It has the feed's token, and so nothing that could help a player.
import { Chessground } from "@lichess-org/chessground";
import type { Key } from "@lichess-org/chessground/types";
import { positionInWords } from "../board/position";
import { element, setText } from "../dom";
import { clockFace, remainingMs } from "../game/clock";
import { pollBoard } from "../net/board-poll";
import { askDirections } from "../net/directions";
import { Refusal } from "../net/http";
import type { Facts } from "../net/session";
import { tokenIn } from "../net/token";
import type { Side } from "../notation";
import type { Snapshot } from "../wire";
import { nameOf } from "../words";
import { lastMoves, scoreOf } from "./captions";

const retryMs = 2000;
/** As often as a clock's tenths change. */
const tickMs = 100;

const part = (id: string) => element(id, HTMLElement);
const bottom: Side = new URLSearchParams(location.search).get("bottom") === "black" ? "black" : "white";
const sides: Record<string, Side> = { bottom, top: bottom === "white" ? "black" : "white" };
const ground = Chessground(part("board"), { viewOnly: true, coordinates: false, orientation: bottom });
let latest: Facts = {};

function drawGame(snapshot: Snapshot): void {
  const last = snapshot.segments.at(-1)?.plies.at(-1)?.uci;
  const appears = part("game").hidden;
  part("game").hidden = snapshot.mode === "puzzle";
  if (part("game").hidden) return;
  if (appears) ground.redrawAll();
  ground.set({
    fen: snapshot.fen,
    check: snapshot.check && snapshot.turn,
    lastMove: last ? ([last.slice(0, 2), last.slice(2, 4)] as Key[]) : undefined,
  });
  part("board").setAttribute("aria-label", positionInWords(snapshot.fen));
  setText(part("last-moves"), lastMoves(snapshot));
  for (const [place, side] of Object.entries(sides)) {
    setText(part(`${place}-name`), nameOf(snapshot, side));
    setText(part(`${place}-score`), scoreOf(snapshot, side));
    part(place).classList.toggle("to-move", snapshot.turn === side && !snapshot.result);
  }
}

function drawClocks(): void {
  const { snapshot, snapshotAt = 0 } = latest;
  if (!snapshot) return;
  for (const [place, side] of Object.entries(sides)) {
    const { clock } = snapshot;
    setText(part(`${place}-clock`), clock ? clockFace(remainingMs(clock, side, performance.now() - snapshotAt)) : "");
  }
}

function report(facts: Facts): void {
  latest = facts;
  part("game").classList.remove("stale");
  setText(part("trouble"), "");
  if (facts.snapshot) drawGame(facts.snapshot);
  drawClocks();
}

/** The last position stays, dimmed and with its clocks stopped, unless the link itself is refused. */
function lose(cause: unknown): void {
  latest = {};
  part("game").classList.add("stale");
  if (cause instanceof Refusal && (cause.status === 401 || cause.status === 403)) {
    part("game").hidden = true;
    setText(part("trouble"), "This link does not work. Copy the overlay’s from koi’s Set-up.");
  }
  setTimeout(follow, retryMs);
}

async function follow(): Promise<void> {
  // The token stays in the address, which is all that OBS keeps.
  const token = tokenIn(location.hash) ?? "";
  try {
    const { aheadMs, spectator } = await askDirections(token);
    if (!spectator) throw new Refusal(403, "a player's token must not go in a URL");
    pollBoard({ token, signal: new AbortController().signal, report, lose }, aheadMs);
  } catch (failure) {
    lose(failure);
  }
}

setInterval(drawClocks, tickMs);
void follow();
