import type { Comparison } from "../compare/comparison.js";
import type { Run } from "../run/run.js";
import type { Baseline } from "./baseline.js";
import type { Finding } from "./findings.js";
import { setUpFindings } from "./loosened.js";
import { leftOutFinding, regressionFinding } from "./regression.js";
import { isJudgedBy } from "./targets.js";

/** Every check that needs the baseline. `unusable` is the status of a regression gate that it cannot serve. */
export function baselineFindings(
  run: Run,
  baseline: Baseline,
  comparisons: readonly Comparison[],
  unusable: Finding["status"],
): Finding[] {
  const gated = run.gates
    .filter((gate) => gate.max_regression !== undefined)
    .flatMap((gate) =>
      comparisons
        .filter(({ subject }) => isJudgedBy(subject, gate, run.metrics))
        .map((comparison) => ({ gate, comparison })),
    );
  const regressions = gated.map(({ gate, comparison }) => regressionFinding(gate, comparison, unusable));
  // Where everything is new, the baseline is that of something else.
  if (regressions.length > 0 && regressions.every(({ status }) => status === "new")) {
    const gist = "the baseline has none of the gated test sets";
    regressions.push({ kind: "regression", status: unusable, gist, more: ". Check that it is a run of this recipe" });
  }
  return [
    ...regressions,
    ...gated.flatMap(({ comparison }) => leftOutFinding(comparison) ?? []),
    ...setUpFindings(run, baseline, comparisons),
  ];
}
