import type { Report, Result } from "../run/stored/report.js";
import { shortRevision } from "../support/revision.js";
import { figuresOf } from "./figures.js";

const BARS = "▁▂▃▄▅▆▇█";
/** How many earlier runs a trend shows. */
const SHOWN = 11;

/** A result's last runs and this one, as text. */
export interface Trend {
  /** One bar a run, from the lowest value to the highest. */
  bars: string;
  first: string;
  /** Undefined where the first run had no revision. */
  since: string | undefined;
}

/** One earlier run is the baseline, which the table shows already. */
export const hasTrends = ({ results }: Report): boolean => results.some(({ history = [] }) => history.length > 1);

export function trendOf(result: Result): Trend | undefined {
  const points = result.history?.slice(-SHOWN) ?? [];
  if (points.length === 0) return undefined;
  const values = [...points.map(({ value }) => value), result.value];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const barOf = (value: number): string =>
    BARS[Math.round(((BARS.length - 1) * (value - low)) / (high - low))] ?? BARS[0];
  const [{ value, revision }] = points;
  return {
    bars: values.map(barOf).join(""),
    first: figuresOf({ ...result, value }).value,
    since: revision && shortRevision(revision),
  };
}
