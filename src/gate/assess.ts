import type { Comparison } from "../compare/comparison.js";
import type { Subject } from "../compare/score.js";
import type { Run } from "../run/run.js";
import type { Baseline, NoBaseline } from "./baseline.js";
import type { Finding } from "./findings.js";
import { limitFindings } from "./limits.js";
import { subjectsUnder } from "./targets.js";

export interface Assessment {
  findings: Finding[];
  /** One for each subject, where there is a baseline. */
  comparisons: Comparison[];
}

export interface Terms {
  baseline: Baseline | NoBaseline;
  /** Whether the settings of both sides are known. */
  settingsKnown: boolean;
  /** Whether a regression gate fails without a usable baseline. */
  failsClosed: boolean;
}

/** Checks a run against its gates and its baseline. */
export async function assess(run: Run, subjects: readonly Subject[], terms: Terms): Promise<Assessment> {
  const { baseline, settingsKnown, failsClosed } = terms;
  const limits = run.gates.flatMap((gate) =>
    subjectsUnder(gate, subjects, run.metrics).flatMap((subject) => limitFindings(gate, subject)),
  );
  const unusable = failsClosed ? "failed" : "not checked";
  if ("run" in baseline) {
    const [{ compareWith }, { baselineFindings }] = await Promise.all([
      import("../compare/comparison.js"),
      import("./against-baseline.js"),
    ]);
    const comparisons = compareWith(subjects, baseline, settingsKnown);
    return { findings: [...limits, ...baselineFindings(run, baseline, comparisons, unusable)], comparisons };
  }
  const waiting = new Set(run.gates.flatMap((gate) => (gate.max_regression === undefined ? [] : gate.metric)));
  const skipped: Finding = {
    kind: "regression",
    status: baseline.needed ? unusable : "not checked",
    gist: `there is no baseline to compare ${[...waiting].join(", ")} with`,
    more: `. ${baseline.missing}`,
  };
  return { findings: waiting.size > 0 ? [...limits, skipped] : limits, comparisons: [] };
}
