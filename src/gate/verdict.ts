import type { Comparison } from "../compare/comparison.js";
import { countLeftOut } from "../compare/pairing.js";
import type { Check, Report } from "../run/stored/report.js";
import type { Assessment } from "./assess.js";
import { type Finding, plural } from "./findings.js";

export type Verdict = Pick<Report, "passed" | "verdict" | "reason" | "checks">;

/** `--accept` is for comparisons. An absolute limit holds. */
export const isAcceptable = ({ kind, status }: Finding | Check): boolean => status === "failed" && kind !== "limit";

function checkOf(finding: Finding, accepts: boolean): Check {
  const { kind, status, label, testSet, gist, more = "" } = finding;
  // A name keeps its case.
  const sentence = (gist + more).replace(/^(?:the|there|no) /, (word) => word[0].toUpperCase() + word.slice(1));
  return {
    kind,
    status: status === "new" ? "not checked" : accepts && isAcceptable(finding) ? "accepted" : status,
    label,
    testSet,
    of: finding.of,
    message: /[.?!]$/.test(sentence) ? sentence : `${sentence}.`,
  };
}

/** The test sets whose hypotheses are all the baseline's, and whether they are all that could be told. */
export function unchangedHypotheses(comparisons: readonly Comparison[]): { testSets: string[]; all: boolean } {
  const where = (same: boolean): string[] =>
    comparisons.filter(({ sameHypotheses }) => sameHypotheses === same).map(({ subject }) => subject.testSet);
  const changed = where(false);
  const testSets = [...new Set(where(true))].filter((testSet) => !changed.includes(testSet));
  return { testSets, all: testSets.length > 0 && changed.length === 0 };
}

/** What a reader of the headline alone must know about the comparison. */
function caveats(comparisons: readonly Comparison[], mentionsLeftOut: boolean): string[] {
  const { testSets, all } = unchangedHypotheses(comparisons);
  const fresh = new Set(
    comparisons.flatMap((each) => ("why" in each && each.why === "new test set" ? each.subject.testSet : [])),
  );
  const leftOut = new Map<string, number>();
  for (const { subject, leftOut: counts } of mentionsLeftOut ? comparisons : []) {
    if (counts) leftOut.set(subject.testSet, Math.max(countLeftOut(counts), leftOut.get(subject.testSet) ?? 0));
  }
  const total = [...leftOut.values()].reduce((sum, count) => sum + count, 0);
  return [
    testSets.length > 0 &&
      `the hypotheses${all ? "" : ` of ${testSets.join(", ")}`} are identical to the baseline's, and may be stale`,
    total > 0 && `${plural(total, "utterance")} left out for changed references`,
    fresh.size > 0 && `${[...fresh].join(", ")} ${fresh.size === 1 ? "is" : "are"} new`,
  ].filter((caveat) => caveat !== false);
}

function allPassed(findings: readonly Finding[]): string {
  const passed = findings.filter(({ status, kind }) => status === "passed" && kind !== "set-up");
  const excused = passed.find(({ kind, more }) => kind === "regression" && more !== undefined);
  if (excused || passed.length === 1) return (excused ?? passed[0]).gist;
  return `all ${passed.length} checks hold`;
}

export function verdictOf({ findings: all, comparisons }: Assessment, accepts: boolean): Verdict {
  const byMessage = new Map(all.map((finding) => [`${finding.gist}${finding.more}`, finding]));
  const findings = [...byMessage.values()];
  const checks = findings.map((finding) => checkOf(finding, accepts));
  const having = (status: Check["status"]): Finding[] =>
    findings.filter((finding, at) => checks[at].status === status && finding.status !== "new");
  const verdict =
    (["failed", "accepted", "not checked", "passed"] as const).find((status) => having(status).length > 0) ??
    "not gated";

  const [first, ...others] = verdict === "passed" || verdict === "not gated" ? [] : having(verdict);
  const lead = first
    ? first.gist + (others.length > 0 ? ` (and ${others.length} more)` : "")
    : verdict === "passed"
      ? allPassed(findings)
      : "no gate is set";
  const reason = [lead, ...caveats(comparisons, !lead.includes(" left out"))].join("; ");
  return { passed: verdict !== "failed", verdict, reason, checks };
}
