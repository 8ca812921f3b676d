import type { Snapshot } from "../wire";

/** The steps of a first start, in order. */
export const guideSteps = ["camera", "corners", "pieces", "move"] as const;
export type GuideStep = (typeof guideSteps)[number];

/** The step that the owner is at, or null once the guide is over. Nobody else has one. */
export function guideStep({ setup, expect }: Snapshot): GuideStep | null {
  if (!setup || setup.stage === "done") return null;
  if (setup.stage !== "first_move") return setup.stage;
  return expect.kind === "any" || expect.kind === "move" ? "move" : "pieces";
}
