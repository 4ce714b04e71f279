import { isDeepStrictEqual } from "node:util";
import type { MetricInfo } from "./run.js";

export type Configured = Pick<MetricInfo, "builtIn" | "settings">;

/** The names of the settings that keep two entries' results from being compared or merged. None if either's are unknown. */
export function differingSettings(one: Configured, other: Configured): string[] {
  const [first, second] = [one.settings, other.settings];
  if (!first || !second) return [];
  if (one.builtIn !== other.builtIn) return ["class"];
  const names = new Set([...Object.keys(first), ...Object.keys(second)]);
  return [...names].filter((name) => !isDeepStrictEqual(first[name], second[name]));
}
