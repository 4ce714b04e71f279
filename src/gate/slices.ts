import type { Comparison } from "../compare/comparison.js";
import { sliceChanges } from "../compare/slices.js";
import type { Gate } from "../plan/gates.js";
import { plural } from "../support/numbers.js";
import type { Finding } from "./findings.js";
import { about } from "./findings.js";
import { changeFinding } from "./regression.js";

/** Failures first, then what noise excused, and among equals the largest rise. Names break ties. */
const worstFirst = ([a, first]: [string, Finding], [b, second]: [string, Finding]): number =>
  Number(second.status === "failed") - Number(first.status === "failed") ||
  Number(second.isExcused ?? false) - Number(first.isExcused ?? false) ||
  (second.worsening ?? 0) - (first.worsening ?? 0) ||
  (a < b ? -1 : 1);

/** A gate's `max_regression` on each of the slices that its `per` names. The worst of them speaks for all. */
export function sliceFinding(gate: Gate, per: string, part: Comparison): Finding {
  const { max_regression: tolerance = 0, confidence, noise_limit: noiseLimit = null, min_tokens: minTokens = 0 } = gate;
  const what = ["max_regression", tolerance, confidence ?? null, noiseLimit, per, minTokens];
  const finding = { kind: "regression", ...about(part.score, what, gate.of) } as const;
  const failed = (gist: string, more?: string): Finding => ({ ...finding, status: "failed", gist, more });
  const sliced = sliceChanges(part, per, { minTokens, confidence });
  if (!sliced) {
    return failed(
      `cannot be compared by ${per}: the baseline has no numbers for each utterance`,
      ". Use its output folder as the baseline",
    );
  }
  if (sliced.lost.length > 0) return failed(`has no value any more for ${per} ${sliced.lost.toSorted()[0]}`);
  if (sliced.changes.length === 0)
    return failed(`has no ${per} to compare with the baseline`, minTokens > 0 ? ". Lower min_tokens" : undefined);
  const corrected = { ...gate, confidence: sliced.confidence };
  const all = sliced.changes.map(({ name, change }): [string, Finding] => [
    name,
    changeFinding(corrected, part, change),
  ]);
  const [name, worst] = all.reduce((first, each) => (worstFirst(each, first) < 0 ? each : first));
  const others = all.filter(([, { status }]) => status === "failed").length - 1;
  const which = others < 0 ? `, the worst of ${all.length},` : "";
  return {
    ...worst,
    ...finding,
    name: `${finding.name} for ${per} ${name}${which}`,
    more: `${worst.more ?? ""}${others > 0 ? `. The gate also fails for ${plural(others, "other slice")}` : ""}`,
  };
}
