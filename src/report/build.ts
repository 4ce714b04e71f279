import { Comparison } from "../compare/comparison.js";
import { causesOfChange } from "../compare/explain/causes.js";
import { countLeftOut } from "../compare/pairing.js";
import type { Score } from "../compare/score.js";
import { amountOf, countsFrom } from "../metrics/rate.js";
import type { Run } from "../run/run.js";
import type { Detail } from "../run/stored/detail.js";
import type { Point } from "../run/stored/history.js";
import type { Explanation, Result } from "../run/stored/report.js";
import { tidied } from "../support/numbers.js";
import { mapValues } from "../support/records.js";

/** Three places, but never a false zero: whether an interval touches zero is what its reader looks for. */
const inPoints = (value: number): number => Number(value.toFixed(3)) || Number(value.toPrecision(2)) + 0;

/** A score with more places than a percentage, or a small one, keeps more. */
export function rounderFor({ rate, output, value }: Score): (figure: number) => number {
  const places = Math.max(3, (output.places ?? 0) + 1, Math.abs(value) < 1 && !rate ? 5 : 0);
  return places === 3 ? inPoints : (figure) => Number(figure.toFixed(places)) || inPoints(figure);
}

/** Tables round it again. Stored as 1.255, a change of 1.2552 would show as 1.25 there and as 1.26 in its check. */
function roundedChange(delta: number, round: (figure: number) => number): number {
  const rounded = round(delta);
  return rounded.toFixed(2) === delta.toFixed(2) ? rounded : tidied(delta);
}

function comparedFields(comparison: Comparison, explanation?: Explanation): Pick<Result, "baseline" | "uncompared"> {
  const { score, earlier, change, pairing, uncompared } = comparison;
  if (!earlier || !change) return uncompared ? { uncompared: uncompared === "absent" ? "new" : uncompared } : {};
  const round = rounderFor(score);
  const [low, high] = change.noise?.interval(0.95) ?? [];
  return {
    baseline: {
      value: earlier.value,
      delta: change.isExact ? roundedChange(change.delta, round) : tidied(change.delta),
      interval: low === undefined || high === undefined ? undefined : [round(low), round(high)],
      by: change.noise?.by,
      leftOut: pairing && countLeftOut(pairing.leftOut) > 0 ? pairing.leftOut : undefined,
      explanation,
      causes: causesOfChange(comparison),
    },
  };
}

function countFields({ rate, measurement: { totals } }: Score): Pick<Result, "counts" | "rate"> {
  if (!rate || !totals) return {};
  const size = tidied(amountOf(rate, "size", totals));
  return {
    counts: mapValues(countsFrom(rate, totals), tidied),
    rate: { errors: [...rate.errors], size, unit: rate.unit ?? "token" },
  };
}

function intervalFields(comparison: Comparison): Pick<Result, "interval" | "intervalBy"> {
  const { by, interval } = comparison.valueInterval() ?? {};
  const round = rounderFor(comparison.score);
  return { interval: interval && [round(interval[0]), round(interval[1])], intervalBy: by };
}

/** A score as its own report would have had it. */
export const pointOf = (score: Score): Point => ({
  value: score.value,
  interval: intervalFields(new Comparison(score)).interval,
});

/** A line of the report. */
export function resultOf(comparison: Comparison, explanation?: Explanation, detail?: Detail): Result {
  const { score } = comparison;
  const { metric, output, label, testSet, value, measurement } = score;
  const { name, builtIn, settings, inputs } = metric;
  const tooGood = measurement.doubts.filter((doubt) => doubt.tooGood);
  return {
    metric: metric.key,
    output: output.name,
    label,
    testSet,
    value,
    higherIsBetter: output.higherIsBetter,
    places: output.places,
    utterances: measurement.size ?? 0,
    ...countFields(score),
    tooGood: tooGood.length > 0 ? tooGood : undefined,
    ...intervalFields(comparison),
    ...comparedFields(comparison, explanation),
    ...detail,
    signature: settings && { name, builtIn, settings, digests: measurement.fingerprint, inputs },
  };
}

/** One line for each doubt, naming all the metrics and test sets that it touches. */
export function warningsOf({ metrics }: Run): string[] {
  const touched = new Map<string, { names: Set<string>; testSets: Set<string> }>();
  for (const { name, measurements } of metrics) {
    for (const { testSet, doubts } of measurements) {
      for (const { message } of doubts) {
        const { names, testSets } = touched.get(message) ?? { names: new Set(), testSets: new Set() };
        touched.set(message, { names: names.add(name), testSets: testSets.add(testSet) });
      }
    }
  }
  return [...touched].map(
    ([message, { names, testSets }]) => `${[...names].join(", ")} on ${[...testSets].join(", ")}: ${message}`,
  );
}
