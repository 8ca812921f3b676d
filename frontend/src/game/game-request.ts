import { other, type Side } from "../notation";
import type { Request } from "../state";
import type { Engine } from "../wire";

/** The New game form, by its fields' names. */
export interface GameForm {
  mode: NonNullable<Request["mode"]>;
  side: Side;
  engine: Engine["name"];
  level: string;
  /** `white` and `black` are for two people; `player` and `guest` for the other modes. */
  white: string;
  black: string;
  player: string;
  guest: string;
  minutes: string;
  increment: string;
  fen: string;
}

/** Leaves out the fields that the mode hides. */
export function gameRequest(form: GameForm): Request {
  const { mode, side } = form;
  const request: Request = { type: "new_game", mode, fen: form.fen.trim() };
  if (Number(form.minutes)) {
    request.initial_ms = Number(form.minutes) * 60_000;
    request.increment_ms = Number(form.increment) * 1000;
  }
  if (mode === "people") return { ...request, players: { white: form.white, black: form.black } };
  const players = { white: "", black: "", [side]: form.player };
  if (mode === "remote") return { ...request, side, players: { ...players, [other(side)]: form.guest.trim() } };
  return { ...request, side, players, engine: form.engine, level: Number(form.level) };
}
