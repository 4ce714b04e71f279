import type { Change, Comparison, Uncompared } from "../compare/comparison.js";
import { worseningOf } from "../compare/history.js";
import type { Gate } from "../plan/gates.js";
import { tidied } from "../support/numbers.js";
import type { Finding } from "./findings.js";
import { about, distinctly } from "./findings.js";

type Tolerance = NonNullable<Gate["max_regression"]>;

/** A tolerance in points, given the baseline's value. */
export function pointsOf(tolerance: Tolerance, baseline: number): number {
  return typeof tolerance === "number" ? tolerance : (Number.parseFloat(tolerance) * Math.abs(baseline)) / 100;
}

export const toleranceWords = (tolerance: Tolerance, points: number): string =>
  `the tolerance of ${tolerance}${typeof tolerance === "number" ? "" : ` (${Number(points.toPrecision(3))})`}`;

/** How far past the tolerance noise may excuse. A whole point would let a WER of 2 rise by half. */
export const noiseLimitOf = (gate: Gate, baseline: number): number =>
  gate.noise_limit ?? Math.min(1, Math.abs(baseline) / 5);

const signed = (value: number): string => (value > 0 ? "+" : "") + distinctly(value);

/** Past the tolerance, whether noise can excuse it, and the words that say so. */
function weighNoise(
  gate: Gate,
  { noise, delta, before }: Change,
  isPast: (more: number) => boolean,
): [boolean, string] {
  const { confidence } = gate;
  if (confidence === undefined) return [false, ""];
  if (!noise) return [false, "; there is too little per-utterance data to tell it from noise"];
  const [low, high] = noise.interval(confidence);
  const interval = `${tidied(100 * confidence)}% interval, ${signed(low)} to ${signed(high)},`;
  if (delta > 0 ? low > 0 : high < 0) return [false, `; its ${interval} excludes zero`];
  const limit = noiseLimitOf(gate, before);
  if (!isPast(limit)) return [true, `, since its ${interval} includes zero`];
  return [
    false,
    `; its ${interval} includes zero, but noise excuses no more than ${Number(limit.toPrecision(3))} past the tolerance`,
  ];
}

/** A gate's `max_regression`, where there is a change to judge. */
export function changeFinding(gate: Gate, { score, higherIsBetter }: Comparison, change: Change): Finding {
  const { before, after, delta, isExact } = change;
  const { max_regression: tolerance = 0, confidence = null, noise_limit: noiseLimit = null } = gate;
  const points = pointsOf(tolerance, before);
  const worsening = worseningOf(delta, higherIsBetter);
  // In binary, 3.1 - 3 is a little more than 0.1.
  const slack = 1e-12 * Math.max(Math.abs(before), Math.abs(after));
  const isPast = (more: number): boolean => worsening > points + more + slack;

  const size = isExact ? `${distinctly(Math.abs(delta), tidied(points))} points` : tidied(Math.abs(delta));
  const moved = Math.abs(delta) <= slack ? "did not change" : `${delta > 0 ? "rose" : "fell"} by ${size}`;
  const allowed = toleranceWords(tolerance, points);
  const what = ["max_regression", tolerance, confidence, noiseLimit];
  const finding = { kind: "regression", ...about(score, what, gate.of), worsening: tidied(worsening) } as const;
  if (!isPast(0))
    return { ...finding, status: "passed", gist: worsening > slack ? `${moved}, within ${allowed}` : moved };

  const [isExcused, weighed] = weighNoise(gate, change, isPast);
  if (isExcused)
    return {
      ...finding,
      status: "passed",
      gist: `${moved}, past ${allowed} but within noise`,
      more: weighed,
      isExcused,
    };
  const direction =
    higherIsBetter === undefined ? `. A change either way fails until ${score.label} declares higherIsBetter` : "";
  return { ...finding, status: "failed", gist: `${moved}, past ${allowed}`, more: weighed + direction };
}

const CAUSES: Record<Uncompared, string> = {
  absent: "the baseline lacks it",
  "settings changed": "its settings differ from the baseline's",
  "references changed":
    "its references differ from the baseline's, and it has no numbers for each utterance on both sides",
};

/** A gate's `max_regression` or `max_drift`, where the baseline cannot serve. */
export function uncomparedFinding(
  gate: Gate,
  { score, uncompared = "absent" }: Comparison,
  status: Finding["status"],
): Finding {
  const finding = { kind: "regression", status, ...about(score, uncompared, gate.of) } as const;
  if (status === "new")
    return { ...finding, name: score.testSet, gist: "is new", more: `, so ${score.label} has no baseline there` };
  return {
    ...finding,
    gist: `cannot be compared: ${CAUSES[uncompared]}`,
    more: ". Make a new baseline, or accept the change",
  };
}
