import type { RobotSettings } from "../wire";

/** SettingsForm is the bring-up form's values by name. A box that is not ticked has none. */
export type SettingsForm = Record<string, string | undefined>;

export function formOf({ middle, min, max, halt_verified: _, ...plain }: RobotSettings): object {
  const points = Object.entries({ middle, min, max }).flatMap(([name, [x, y]]) => [
    [`${name}_x`, x],
    [`${name}_y`, y],
  ]);
  return { ...plain, ...Object.fromEntries(points) };
}

export function settingsOf(form: SettingsForm, haltVerified: boolean): RobotSettings {
  const number = (name: string) => Number(form[name]);
  const point = (name: string): [number, number] => [number(`${name}_x`), number(`${name}_y`)];
  return {
    feed: number("feed"),
    travel_feed: number("travel_feed"),
    grip_ms: number("grip_ms"),
    settle_ms: number("settle_ms"),
    repel: "repel" in form,
    grid_percent: number("grid_percent"),
    kick_duty: number("kick_duty"),
    kick_ms: number("kick_ms"),
    seating: form.seating as RobotSettings["seating"],
    pitch: number("pitch"),
    graveyard: "graveyard" in form,
    middle: point("middle"),
    min: point("min"),
    max: point("max"),
    halt_verified: haltVerified,
  };
}
