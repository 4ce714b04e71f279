import type { Comparison } from "../compare/comparison.js";
import type { Subject } from "../compare/score.js";
import { type Interval, rateInterval } from "../compare/statistics/interval.js";
import { independentUnits } from "../compare/statistics/units.js";
import { tidied } from "../gate/findings.js";
import type { Explanation, Result } from "../run/stored/report.js";

/** Three places, but never a false zero: whether an interval touches zero is what its reader looks for. */
const inPoints = (value: number): number => Number(value.toFixed(3)) || Number(value.toPrecision(2)) + 0;
const rounded = ([low, high]: Interval): Interval => [inPoints(low), inPoints(high)];

function comparedFields(comparison: Comparison, explanation?: Explanation): Pick<Result, "baseline" | "uncompared"> {
  if ("why" in comparison) {
    const { why } = comparison;
    return { uncompared: why === "absent" || why === "new test set" ? "new" : why };
  }
  const { earlier, change, leftOut } = comparison;
  return {
    baseline: {
      value: earlier.value,
      delta: change.isExact ? inPoints(change.delta) : tidied(change.delta),
      interval: change.noise && rounded(change.noise.interval(0.95)),
      by: change.noise?.by,
      leftOut,
      explanation,
    },
  };
}

/** A line of the report. `hasSettings` is false for a run that was read from a plain metrics.json. */
export function resultOf(
  subject: Subject,
  hasSettings: boolean,
  comparison?: Comparison,
  explanation?: Explanation,
): Result {
  const { metric, output, label, testSet, value, utterances, counts, table, isRate, measurement, digests } = subject;
  const units = table && isRate ? independentUnits(table, measurement.utterances) : undefined;
  return {
    metric: metric.key,
    output: output.name,
    label,
    testSet,
    value,
    higherIsBetter: output.higherIsBetter,
    utterances,
    counts,
    interval: units && rounded(rateInterval(units)),
    intervalBy: units?.by,
    ...(comparison && comparedFields(comparison, explanation)),
    signature: hasSettings
      ? { name: metric.name, builtIn: metric.builtIn, settings: metric.settings, digests }
      : undefined,
  };
}
