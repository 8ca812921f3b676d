import type { Snapshot } from "./wire";

export type Role = Snapshot["role"];

/** From the one that may do most. */
export const roles: Role[] = ["owner", "board", "remote", "spectator", "feed"];

/** Whether this client stands beside the board, and so may correct it and have the engine's help. */
export function atBoard({ role }: Snapshot): boolean {
  return role === "owner" || role === "board";
}

/** Whether this client has a part in the present game. */
export function plays(snapshot: Snapshot): boolean {
  return atBoard(snapshot) || snapshot.seat !== "none";
}
