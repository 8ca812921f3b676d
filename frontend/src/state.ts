import type { Move } from "./notation";
import type { Command, Corners, Snapshot } from "./wire";

/** Connection is "locked" while the page has no token that koi accepts. */
export type Connection = "connecting" | "online" | "reconnecting" | "locked";

/** State is all that the panels draw from. */
export interface State {
  connection: Connection;
  /** Why the last attempt to connect failed, when there is more to say than that it did. */
  refusal: string;
  stream: MediaStream | null;
  /** Whether video frames are arriving now. */
  flowing: boolean;
  /** The last snapshot. It outlives a connection, so that the game stays in view. */
  snapshot: Snapshot | null;
  /** The corners being dragged, while calibration is open. */
  draft: Corners | null;
  /** What the visitor asked of the demo's hand, until it is done. */
  asked: Move | null;
}

export const initialState: State = {
  connection: "connecting",
  refusal: "",
  stream: null,
  flowing: false,
  snapshot: null,
  draft: null,
  asked: null,
};

export type Request = Omit<Command, "id" | "position">;

/** Answer is koi's reply to a request. `refusal` is "" if it was done. */
export interface Answer {
  refusal: string;
  corners?: Corners | null;
}

/** App is what a panel may do. */
export interface App {
  state(): State;
  update(change: Partial<State>): void;
  /** Resolves to the reason for a refusal, or to "" once koi has done it. */
  send(request: Request): Promise<string>;
  /** Sends a request whose reply says more than yes or no. */
  ask(request: Request): Promise<Answer>;
  /** Calls a route under /api/v1 with the token. It rejects unless koi says yes. */
  call(route: string, init?: RequestInit): Promise<Response>;
}

/** A Panel binds one part of the shell, and returns the function that redraws it. */
export type Panel = (app: App) => (state: State) => void;
