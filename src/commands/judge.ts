import { isSummary, subjectsOf } from "../compare/score.js";
import type { Assessment } from "../gate/assess.js";
import type { Baseline, NoBaseline } from "../gate/baseline.js";
import { isAcceptable, unchangedHypotheses, verdictOf } from "../gate/verdict.js";
import type { Policy } from "../plan/plan.js";
import { resultOf } from "../report/build.js";
import { warningsOf } from "../report/warnings.js";
import type { Run } from "../run/run.js";
import { REPORT_FORMAT, type Report } from "../run/stored/report.js";
import type { Host } from "../support/host.js";
import type { StageHooks } from "./hooks.js";
import { maskReport } from "./secrets.js";

export interface Judging {
  policy: Policy;
  baseline: Baseline | NoBaseline;
  showsTranscripts: boolean;
  html: boolean;
  host: Host;
  hooks: StageHooks;
  /** True where the run was read from a plain metrics.json. */
  lacksSettings?: boolean;
}

const isCi = ({ env }: Host): boolean => !/^(false|0|)$/i.test(env.CI ?? "");

async function reportOn(run: Run, judging: Judging): Promise<Report> {
  const { policy, showsTranscripts, host, hooks, lacksSettings = false } = judging;
  const baseline = "run" in judging.baseline ? judging.baseline : undefined;
  const subjects = subjectsOf(run);
  const settingsKnown = !lacksSettings && (baseline?.settingsKnown ?? true);
  const failsClosed = policy.ifNoBaseline ? policy.ifNoBaseline === "fail" : isCi(host);
  const terms = { baseline: judging.baseline, settingsKnown, failsClosed };
  const assessment: Assessment =
    baseline || run.gates.length > 0
      ? await (await import("../gate/assess.js")).assess(run, subjects, terms)
      : { findings: [], comparisons: [] };
  const { findings, comparisons } = assessment;
  const explain = baseline && (await import("../compare/explain/explain.js")).explain;
  const results = subjects.map((subject, at) =>
    resultOf(subject, !lacksSettings, comparisons[at], explain?.(comparisons[at], showsTranscripts)),
  );

  const reportWith = (accepts: boolean): Report => {
    const { checks, ...verdict } = verdictOf(assessment, accepts);
    return {
      format: REPORT_FORMAT,
      ...verdict,
      transcripts: showsTranscripts ? "shown" : "hidden",
      baseline: baseline && {
        label: baseline.label,
        settingsKnown,
        sameHypotheses: unchangedHypotheses(comparisons).all,
      },
      results,
      checks,
      gates: run.gates,
      warnings: warningsOf(run),
    };
  };
  const report = reportWith(policy.accept);
  const isAccepted = !policy.accept && findings.some(isAcceptable) && (await hooks.accept?.(report));
  return isAccepted ? reportWith(true) : report;
}

/** From a scored run to its report, and its page if one is wanted. */
export async function judge(run: Run, judging: Judging): Promise<{ report: Report; page: string | undefined }> {
  const report = maskReport(await reportOn(run, judging), judging.host);
  if (!judging.html) return { report, page: undefined };
  const earlier = "run" in judging.baseline ? judging.baseline.run : undefined;
  const hasRows = earlier?.metrics.every(({ measurements }) => !measurements.some(isSummary));
  const { renderPage } = await import("../report/page/render.js");
  return { report, page: renderPage({ report, run, baseline: hasRows ? earlier : undefined }) };
}
