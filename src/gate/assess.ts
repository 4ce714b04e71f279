import type { NoBaseline, OpenedRun, Yardstick } from "../baseline/yardstick.js";
import type { Change, Comparison } from "../compare/comparison.js";
import type { Past } from "../compare/history.js";
import { compares, type Gate } from "../plan/gates.js";
import type { Run } from "../run/run.js";
import { driftFinding } from "./drift.js";
import type { Finding } from "./findings.js";
import { limitFindings } from "./limits.js";
import { loosenedFindings } from "./loosened.js";
import { changeFinding, uncomparedFinding } from "./regression.js";
import { sliceFinding } from "./slices.js";
import { judgedBy } from "./targets.js";
import { tooGoodFindings, yardstickFindings } from "./yardstick.js";

export interface Terms {
  baseline: OpenedRun | NoBaseline;
  /** What the run is held to: the baseline's accounts of itself, and any that an entry point found. */
  yardsticks: readonly Yardstick[];
  /** Whether a regression gate fails without a usable baseline. */
  failsClosed: boolean;
  pasts: ReadonlyMap<Comparison, Past>;
  /** Whether those come from stored results, and not from the baseline's scores alone. */
  hasHistory: boolean;
}

function missingBaseline(gates: readonly Gate[], { missing, needed }: NoBaseline, failsClosed: boolean): Finding[] {
  const waiting = [...new Set(gates.flatMap((gate) => (compares(gate) ? gate.metric : [])))];
  if (waiting.length === 0) return [];
  const status = needed && failsClosed ? "failed" : "not checked";
  const gist = `there is no baseline to compare ${waiting.join(", ")} with`;
  return [{ id: ["no baseline", waiting], kind: "regression", status, gist, more: `. ${missing}` }];
}

type Judged = { gate: Gate; whole: Comparison; part: Comparison };

function comparedFindings({ gate, whole, part }: Judged, change: Change, { pasts, hasHistory }: Terms): Finding[] {
  if (gate.per !== undefined) return [sliceFinding(gate, gate.per, part)];
  // On a changed yardstick the history starts anew, at the baseline.
  const best = pasts.get(whole)?.best.find(({ of }) => of === gate.of) ?? {
    value: part.earlier?.value ?? change.before,
    delta: change.delta,
  };
  return [
    ...(gate.max_regression === undefined ? [] : [changeFinding(gate, part, change)]),
    ...(gate.max_drift === undefined ? [] : [driftFinding(gate, part, best, hasHistory)]),
  ];
}

function regressionFindings(judged: readonly Judged[], voided: readonly Finding[], terms: Terms): Finding[] {
  const { yardsticks, failsClosed } = terms;
  const unusable = failsClosed ? "failed" : "not checked";
  const knownTestSets = new Set(yardsticks.flatMap(({ testSets }) => testSets));
  const findings = judged.flatMap(({ gate, whole, part }): Finding[] => {
    const { change, score, uncompared } = part;
    if (!compares(gate)) return [];
    if (change) return comparedFindings({ gate, whole, part }, change, terms);
    // A changed yardstick has its own finding, which says more.
    if (
      uncompared !== "absent" &&
      voided.some(({ label, testSet }) => label === score.label && testSet === score.testSet)
    )
      return [];
    return [uncomparedFinding(gate, part, knownTestSets.has(score.testSet) ? unusable : "new")];
  });
  if (findings.length === 0 || findings.some(({ status }) => status !== "new") || voided.length > 0) return findings;
  // Where everything is new, the baseline is that of something else.
  const gist = "the baseline has none of the gated test sets";
  return [
    ...findings,
    { id: "all new", kind: "regression", status: unusable, gist, more: ". Check that it is a run of this recipe" },
  ];
}

/** Checks a run against its gates and its baseline. */
export function assess(run: Run, comparisons: readonly Comparison[], terms: Terms): Finding[] {
  const { baseline, yardsticks, failsClosed } = terms;
  const judged = run.gates.flatMap((gate) =>
    judgedBy(gate, comparisons, run.metrics).map(([whole, part]) => ({ gate, whole, part })),
  );
  const gated = [...new Set(judged.map(({ whole }) => whole))];
  const changed = gated.flatMap((comparison) => {
    const gates = judged.flatMap(({ gate, whole }) => (whole === comparison ? gate : []));
    return yardsticks.flatMap((yardstick) => yardstickFindings(comparison.score, gates, yardstick));
  });
  return [
    ...changed,
    ...gated.flatMap(tooGoodFindings),
    ...judged.flatMap(({ gate, part }) => limitFindings(gate, part.score)),
    ...("run" in baseline
      ? regressionFindings(judged, changed, terms)
      : missingBaseline(run.gates, baseline, failsClosed)),
    ...loosenedFindings(run, yardsticks, comparisons),
  ];
}
