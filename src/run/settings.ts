import { isDeepStrictEqual } from "node:util";
import type { MetricRun } from "./run.js";

type Configured = Pick<MetricRun, "builtIn" | "settings">;

/** The names of the settings that keep two entries' results from being compared or merged. */
export function differingSettings(one: Configured, other: Configured): string[] {
  if (one.builtIn !== other.builtIn) return ["class"];
  const names = new Set([...Object.keys(one.settings), ...Object.keys(other.settings)]);
  return [...names].filter((name) => !isDeepStrictEqual(one.settings[name], other.settings[name]));
}
