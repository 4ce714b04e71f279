import { type Change, type Comparison, type Difference, exactChange, type Uncompared } from "../compare/comparison.js";
import { countLeftOut } from "../compare/pairing.js";
import type { Gate } from "../plan/gates.js";
import { about, distinctly, type Finding, nameOf, plural, tidied } from "./findings.js";

export const DEFAULT_NOISE_LIMIT = 1;
/** The share of the baseline's utterances that may be left out of a comparison. */
const MOST_LEFT_OUT = 0.01;

/** A tolerance in points, given the baseline's value. */
export function pointsOf(tolerance: NonNullable<Gate["max_regression"]>, baseline: number): number {
  return typeof tolerance === "number" ? tolerance : (Number.parseFloat(tolerance) * Math.abs(baseline)) / 100;
}

const signed = (value: number): string => (value > 0 ? "+" : "") + distinctly(value);

/** Past the tolerance, whether noise can excuse it, and the words that say so. */
function weighNoise(gate: Gate, { noise, delta }: Change, isPast: (more: number) => boolean): [boolean, string] {
  const { confidence, noise_limit: noiseLimit = DEFAULT_NOISE_LIMIT } = gate;
  if (confidence === undefined) return [false, ""];
  if (!noise) return [false, "; there is too little per-utterance data to tell it from noise"];
  const [low, high] = noise.interval(confidence);
  const interval = `${tidied(100 * confidence)}% interval, ${signed(low)} to ${signed(high)},`;
  if (delta > 0 ? low > 0 : high < 0) return [false, `; its ${interval} excludes zero`];
  if (!isPast(noiseLimit)) return [true, `, since its ${interval} includes zero`];
  return [false, `; its ${interval} includes zero, but noise excuses no more than ${noiseLimit} past the tolerance`];
}

function changeFinding(gate: Gate, { subject, earlier }: Difference, change: Change): Finding {
  const { before, after, delta, isExact } = change;
  const { max_regression: tolerance = 0 } = gate;
  const points = pointsOf(tolerance, before);
  const higherIsBetter = gate.of ? false : (subject.output.higherIsBetter ?? earlier.output.higherIsBetter);
  const worsening = higherIsBetter === undefined ? Math.abs(delta) : higherIsBetter ? -delta : delta;
  // In binary, 3.1 - 3 is a little more than 0.1.
  const slack = 1e-12 * Math.max(Math.abs(before), Math.abs(after));
  const isPast = (more: number): boolean => worsening > points + more + slack;

  const size = isExact ? `${distinctly(Math.abs(delta), tidied(points))} points` : tidied(Math.abs(delta));
  const moved = `${nameOf(subject, gate)} ${delta === 0 ? "did not change" : `${delta > 0 ? "rose" : "fell"} by ${size}`}`;
  const allowed = `the tolerance of ${tolerance}${typeof tolerance === "number" ? "" : ` (${Number(points.toPrecision(3))})`}`;
  const finding = { kind: "regression", ...about(subject, gate) } as const;
  if (!isPast(0)) return { ...finding, status: "passed", gist: worsening > 0 ? `${moved}, within ${allowed}` : moved };

  const [isExcused, weighed] = weighNoise(gate, change, isPast);
  if (isExcused)
    return { ...finding, status: "passed", gist: `${moved}, past ${allowed} but within noise`, more: weighed };
  const direction =
    higherIsBetter === undefined ? `. A change either way fails until ${subject.label} declares higherIsBetter` : "";
  return { ...finding, status: "failed", gist: `${moved}, past ${allowed}`, more: weighed + direction };
}

function causeOf({ why, settings = [] }: Uncompared): string {
  if (why === "settings changed") return `its settings differ from the baseline's (${settings.join(", ")})`;
  return why === "absent" ? "the baseline lacks it" : "its references differ from the baseline's";
}

/** A gate's `max_regression`. `unusable` is the status where the baseline cannot serve. */
export function regressionFinding(gate: Gate, comparison: Comparison, unusable: Finding["status"]): Finding {
  const { subject } = comparison;
  const finding = { kind: "regression", ...about(subject, gate) } as const;
  const skipped = (cause: string): Finding => ({
    ...finding,
    status: unusable,
    gist: `${nameOf(subject, gate)} cannot be compared: ${cause}`,
    more: ". Make a new baseline, or accept the change",
  });
  if ("why" in comparison) {
    if (comparison.why !== "new test set") return skipped(causeOf(comparison));
    return {
      ...finding,
      status: "new",
      gist: `${subject.testSet} is new`,
      more: `, so ${subject.label} has no baseline there`,
    };
  }
  if (!gate.of) return changeFinding(gate, comparison, comparison.change);
  if (!comparison.counts) return skipped("the baseline has no counts");
  return changeFinding(gate, comparison, exactChange(comparison, comparison.counts, gate.of));
}

/** Dropping or editing the hard utterances must not pass for an improvement. */
export function leftOutFinding({ subject, earlier, leftOut }: Comparison): Finding | undefined {
  if (!earlier || !leftOut) return undefined;
  const count = countLeftOut(leftOut);
  const kinds = Object.entries(leftOut).flatMap(([kind, number]) => (number > 0 ? `${number} ${kind}` : []));
  const isTooMany = count > MOST_LEFT_OUT * earlier.utterances;
  return {
    kind: "set-up",
    status: isTooMany ? "failed" : "passed",
    testSet: subject.testSet,
    gist: `${plural(count, "reference")} of ${subject.testSet} changed (${kinds.join(", ")}) and ${count === 1 ? "is" : "are"} left out`,
    more: `: ${isTooMany ? "more than" : "at most"} 1% of the baseline's ${plural(earlier.utterances, "utterance")}`,
  };
}
