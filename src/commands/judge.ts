import type { NoBaseline, OpenedRun } from "../baseline/yardstick.js";
import type { Comparison } from "../compare/comparison.js";
import { compareRuns } from "../compare/comparison.js";
import type { Finding } from "../gate/findings.js";
import { isAcceptable, unchangedHypotheses, verdictOf } from "../gate/verdict.js";
import type { Policy } from "../plan/plan.js";
import { resultOf, warningsOf } from "../report/build.js";
import type { Run } from "../run/run.js";
import { hasSettings } from "../run/run.js";
import { REPORT_FORMAT } from "../run/stored/encoding.js";
import type { Report } from "../run/stored/report.js";
import { isCi } from "../support/ci.js";
import type { Host } from "../support/host.js";
import type { StageHooks } from "./hooks.js";

export interface Judging {
  policy: Policy;
  baseline: OpenedRun | NoBaseline;
  scored: Report["scored"];
  html: boolean;
  host: Host;
  hooks: StageHooks;
}

/** The parts of a report that are the program's own words, or that later runs match by. Every other string is masked. */
const NEVER_MASKED = [
  ...["verdict", "status", "kind", "transcripts", "unit", "by", "intervalBy", "uncompared", "of", "rate", "tooGood"],
  ...["metric", "output", "testSet", "gates", "signature"],
];

async function findingsOn(
  run: Run,
  comparisons: Comparison[],
  { policy, baseline, host, hooks }: Judging,
): Promise<Finding[]> {
  const yardsticks = [...("run" in baseline ? baseline.yardsticks : []), ...(hooks.yardsticks ?? [])];
  if (run.gates.length + yardsticks.length === 0) return [];
  const failsClosed = policy.ifNoBaseline ? policy.ifNoBaseline === "fail" : "run" in baseline || isCi(host.env);
  return (await import("../gate/assess.js")).assess(run, comparisons, { baseline, yardsticks, failsClosed });
}

async function reportOn(run: Run, comparisons: Comparison[], judging: Judging): Promise<Report> {
  const { policy, scored, host, hooks } = judging;
  const { showsTranscripts } = host.redactor;
  const baseline = "run" in judging.baseline ? judging.baseline : undefined;
  const findings = await findingsOn(run, comparisons, judging);
  const explain = baseline && (await import("../compare/explain/explain.js")).explain;
  const results = comparisons.map((comparison) => resultOf(comparison, explain?.(comparison, showsTranscripts)));
  host.redactor.reveal(results.flatMap(({ label, testSet }) => [label, testSet]));

  const reportWith = (accepts: boolean): Report => {
    const { checks, ...verdict } = verdictOf(findings, comparisons, accepts);
    const report: Report = {
      format: REPORT_FORMAT,
      ...verdict,
      transcripts: showsTranscripts ? "shown" : "hidden",
      scored,
      baseline: baseline && {
        label: baseline.label,
        settingsKnown: hasSettings(run) && hasSettings(baseline.run),
        sameHypotheses: unchangedHypotheses(comparisons).all,
      },
      results,
      checks,
      gates: run.gates,
      warnings: warningsOf(run),
    };
    return host.redactor.maskJson(report, NEVER_MASKED);
  };
  const report = reportWith(policy.accept);
  const isAccepted = !policy.accept && findings.some(isAcceptable) && (await hooks.accept?.(report));
  return isAccepted ? reportWith(true) : report;
}

export interface Judgement {
  /** The run as it is to be stored. */
  run: Run;
  report: Report;
  page: string | undefined;
}

/** From a scored run to its report, and its page if one is wanted. */
export async function judge(run: Run, judging: Judging): Promise<Judgement> {
  const comparisons = compareRuns(run, "run" in judging.baseline ? judging.baseline.run : undefined);
  const report = await reportOn(run, comparisons, judging);
  return {
    run,
    report,
    page: judging.html ? (await import("../report/page/render.js")).renderPage(report, comparisons) : undefined,
  };
}
