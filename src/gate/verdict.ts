import type { Comparison } from "../compare/comparison.js";
import { haveSameHypotheses } from "../compare/pairing.js";
import type { Check, Report } from "../run/stored/report.js";
import type { Finding } from "./findings.js";

export type Verdict = Pick<Report, "passed" | "verdict" | "reason" | "checks">;

/** `--accept` is for comparisons and set-ups. An absolute limit holds. */
export const isAcceptable = ({ kind, status }: Finding | Check): boolean => status === "failed" && kind !== "limit";

const clauseOf = ({ name, gist }: Finding): string => (name === undefined ? gist : `${name} ${gist}`);

function checkOf(finding: Finding, accepts: boolean): Check {
  const { id, kind, status, label, testSet, of, name, more = "", worsening } = finding;
  const clause = clauseOf(finding);
  const sentence = (name === undefined ? clause[0].toUpperCase() + clause.slice(1) : clause) + more;
  return {
    id: JSON.stringify(id),
    kind,
    status: status === "new" ? "not checked" : accepts && isAcceptable(finding) ? "accepted" : status,
    label,
    testSet,
    of,
    worsening,
    message: /[.?!]$/.test(sentence) ? sentence : `${sentence}.`,
  };
}

/** The test sets whose hypotheses are all the baseline's, and whether they are all that could be told. */
export function unchangedHypotheses(comparisons: readonly Comparison[]): { testSets: string[]; all: boolean } {
  const answers = comparisons.map(({ score, earlier }) => ({
    testSet: score.testSet,
    same: earlier && haveSameHypotheses(score, earlier),
  }));
  const where = (answer: boolean): string[] => answers.flatMap(({ testSet, same }) => (same === answer ? testSet : []));
  const changed = where(false);
  const testSets = [...new Set(where(true))].filter((testSet) => !changed.includes(testSet));
  return { testSets, all: testSets.length > 0 && changed.length === 0 };
}

/** What a reader of the headline alone must know about the comparison. */
function caveats(findings: readonly Finding[], comparisons: readonly Comparison[]): string[] {
  const { testSets, all } = unchangedHypotheses(comparisons);
  const fresh = new Set(findings.flatMap(({ status, testSet }) => (status === "new" && testSet) || []));
  return [
    testSets.length > 0 &&
      `the hypotheses${all ? "" : ` of ${testSets.join(", ")}`} are identical to the baseline's, and may be stale`,
    fresh.size > 0 && `${[...fresh].join(", ")} ${fresh.size === 1 ? "is" : "are"} new`,
  ].filter((caveat) => caveat !== false);
}

function allPassed(passed: readonly Finding[]): string {
  const excused = passed.find(({ isExcused }) => isExcused);
  return excused || passed.length === 1 ? clauseOf(excused ?? passed[0]) : `all ${passed.length} checks hold`;
}

/** Each finding once. A check that would pass on a changed yardstick, or on a score that is too good, has not passed. */
function standing(all: readonly Finding[], accepts: boolean): Finding[] {
  const voided = accepts ? [] : all.filter(({ voidsScore }) => voidsScore);
  const isVoid = (finding: Finding): boolean =>
    finding.status === "passed" &&
    voided.some(({ label, testSet }) => label === finding.label && testSet === finding.testSet);
  return [...new Map(all.map((finding) => [JSON.stringify(finding.id), finding])).values()].filter(
    (finding) => !isVoid(finding),
  );
}

export function verdictOf(all: readonly Finding[], comparisons: readonly Comparison[], accepts: boolean): Verdict {
  const findings = standing(all, accepts);
  const checks = findings.map((finding) => checkOf(finding, accepts));
  const having = (status: Report["verdict"]): Finding[] =>
    findings.filter((finding, at) => checks[at].status === status && finding.status !== "new");
  const verdict =
    (["failed", "accepted", "not checked", "passed"] as const).find((status) => having(status).length > 0) ??
    "not gated";
  const deciding = having(verdict);
  const [first, ...others] = deciding;
  if (first && verdict !== "passed" && !first.more) checks[findings.indexOf(first)].inReason = true;
  const lead = !first
    ? "no gate is set"
    : verdict === "passed"
      ? allPassed(deciding)
      : clauseOf(first) + (others.length > 0 ? ` (and ${others.length} more)` : "");
  return {
    passed: verdict !== "failed",
    verdict,
    reason: [lead, ...caveats(findings, comparisons)].join("; "),
    checks,
  };
}
