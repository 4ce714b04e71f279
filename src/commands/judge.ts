import type { NoBaseline, OpenedRun } from "../baseline/yardstick.js";
import type { Comparison } from "../compare/comparison.js";
import { compareRuns } from "../compare/comparison.js";
import { type Past, pastsOf, unbeaten } from "../compare/history.js";
import type { Terms } from "../gate/assess.js";
import type { Finding } from "../gate/findings.js";
import { isAcceptable, unchangedHypotheses, verdictOf } from "../gate/verdict.js";
import type { Policy } from "../plan/plan.js";
import { pointOf, resultOf, warningsOf } from "../report/build.js";
import { detailsOf } from "../report/build-detail.js";
import type { Run } from "../run/run.js";
import { hasSettings } from "../run/run.js";
import { REPORT_FORMAT } from "../run/stored/encoding.js";
import type { Report, Result } from "../run/stored/report.js";
import { hasAccepted, linesOf } from "../run/stored/report-history.js";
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
  ...["metric", "output", "testSet", "gates", "signature", "revision"],
];

/** The results whose history this run continues. A baseline that was scored again has them among its yardsticks. */
async function storedRun({ baseline, hooks }: Judging): Promise<Run | undefined> {
  if (!("run" in baseline)) return undefined;
  if (hooks.historyFolder) return (await import("../run/stored/read.js")).readRun(hooks.historyFolder, "the history");
  return [baseline, ...baseline.yardsticks].find(({ run }) => run?.history)?.run;
}

/** An accepted change is what later drift is measured from. */
function historyFields(comparison: Comparison, past: Past | undefined, isAccepted: boolean): Partial<Result> {
  if (!past || past.points.length === 0) return {};
  const best = isAccepted ? [] : unbeaten(comparison, past);
  return { history: past.points, best: best.length > 0 ? best : undefined };
}

async function findingsOn(
  run: Run,
  comparisons: Comparison[],
  history: Pick<Terms, "pasts" | "hasHistory">,
  { policy, baseline, host, hooks }: Judging,
): Promise<Finding[]> {
  const yardsticks = [...("run" in baseline ? baseline.yardsticks : []), ...(hooks.yardsticks ?? [])];
  if (run.gates.length + yardsticks.length === 0) return [];
  const failsClosed = policy.ifNoBaseline ? policy.ifNoBaseline === "fail" : "run" in baseline || isCi(host.env);
  return (await import("../gate/assess.js")).assess(run, comparisons, {
    baseline,
    yardsticks,
    failsClosed,
    ...history,
  });
}

async function reportOn(run: Run, comparisons: Comparison[], judging: Judging): Promise<Report> {
  const { policy, scored, host, hooks } = judging;
  const { showsTranscripts } = host.redactor;
  const baseline = "run" in judging.baseline ? judging.baseline : undefined;
  const stored = await storedRun(judging);
  const found = hooks.baseline;
  const pasts = pastsOf(comparisons, {
    stored,
    revision: found && "spec" in found ? found.revision : undefined,
    pointOf,
  });
  const findings = await findingsOn(run, comparisons, { pasts, hasHistory: stored !== undefined }, judging);
  const explain = baseline && (await import("../compare/explain/explain.js")).explain;
  const details = await detailsOf(comparisons, policy.by ?? [], showsTranscripts);
  const results = comparisons.map((each, at) =>
    resultOf(each, each.score.output.secondary ? undefined : explain?.(each, showsTranscripts), details[at]),
  );
  host.redactor.reveal(results.flatMap(({ label, testSet }) => [label, testSet]));

  const reportWith = (accepts: boolean): Report => {
    const { checks, ...verdict } = verdictOf(findings, comparisons, accepts);
    const isAccepted = hasAccepted(checks);
    const report: Report = {
      format: REPORT_FORMAT,
      ...verdict,
      transcripts: showsTranscripts ? "shown" : "hidden",
      scored,
      revision: policy.revision,
      baseline: baseline && {
        label: baseline.label,
        settingsKnown: hasSettings(run) && hasSettings(baseline.run),
        sameHypotheses: unchangedHypotheses(comparisons).all,
      },
      results: comparisons.map((each, at) => ({ ...results[at], ...historyFields(each, pasts.get(each), isAccepted) })),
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
  page: readonly Uint8Array[] | undefined;
  comparisons: Comparison[];
}

/** From a scored run to its report, and its page if one is wanted. */
export async function judge(run: Run, judging: Judging): Promise<Judgement> {
  const comparisons = compareRuns(run, "run" in judging.baseline ? judging.baseline.run : undefined);
  const report = await reportOn(run, comparisons, judging);
  return {
    run: { ...run, history: linesOf(report) },
    report,
    comparisons,
    page: judging.html ? (await import("../report/page/render.js")).renderPage(report, comparisons) : undefined,
  };
}
