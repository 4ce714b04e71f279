import { METRICS_FILE, PAGE_FILE, REPORT_FILE } from "../plan/layout.js";
import { rowNoun } from "../run/row-noun.js";
import type { AlignedPair, Check, Explanation, Report, Result } from "../run/stored/report.js";
import { sumOf } from "../support/arrays.js";
import { formatCount, plural } from "../support/numbers.js";
import { signedCount } from "./figures.js";

// The sentences that the terminal, the Markdown and the page share. Names in them are not yet escaped.

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const nameOf = ({ label, testSet }: Result): string => `${label} on ${testSet}`;

/** What the rows of all these results are called. */
export const rowsOf = (...results: Result[]): string =>
  results.length > 0 && results.every(({ signature }) => rowNoun(signature?.inputs) === "session")
    ? "session"
    : "utterance";

/** The heading over the results' numbers of rows. */
export const rowsHeading = (results: Result[]): string => (rowsOf(...results) === "session" ? "Sessions" : "Utts");

export const HIDDEN_TEXT =
  "Transcript text is hidden. To see it, pass --transcripts show, or set transcripts: show in metrics.yaml or the Action.";

/** Names the files that people open, and counts the others. */
export function wroteSentence(paths: readonly string[]): string {
  const main = paths.filter(
    (path) => [METRICS_FILE, REPORT_FILE, PAGE_FILE].includes(path.split("/").at(-1) ?? "") || /\.csv$/i.test(path),
  );
  const others = paths.length - main.length;
  return `Wrote ${main.join(", ")}${others > 0 ? ` and ${plural(others, "more file")}` : ""}.`;
}

/** What was scored, how many utterances that is, and under which config. */
function scoredSentences({ scored, results }: Report): string[] {
  if (!scored) return [];
  const sizes = new Map<string, number>();
  for (const { testSet, utterances } of results) sizes.set(testSet, Math.max(utterances, sizes.get(testSet) ?? 0));
  const total = sumOf([...sizes.values()]);
  const size = total > 0 ? ` (${plural(total, rowsOf(...results))})` : "";
  const remarks = results.flatMap(({ label, breakdown }) => (breakdown?.remark ? `${label}: ${breakdown.remark}` : []));
  return [`Scored: ${scored.label}${size}, with ${scored.config ?? "no config"}`, ...new Set(remarks)];
}

/** What the run scored, what it was compared with, and how far that comparison goes. */
export function contextSentences(report: Report): string[] {
  const { baseline, results, gates = [] } = report;
  if (!baseline) return scoredSentences(report);
  const sentences = new Set([
    ...scoredSentences(report),
    `Baseline: ${baseline.label}${baseline.settingsKnown ? "" : " (settings unknown)"}`,
  ]);
  if (!baseline.settingsKnown && !gates.some((gate) => gate.min_utterances !== undefined)) {
    sentences.add("A metrics.json cannot show a truncated run. Add `min_utterances` to a gate, or keep report.json.");
  }
  for (const { testSet, baseline: comparison } of results) {
    const reasons = Object.entries(comparison?.leftOut ?? {}).filter(([, count]) => count > 0);
    if (reasons.length === 0) continue;
    const total = reasons.reduce((sum, [, count]) => sum + count, 0);
    const list = reasons.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
    sentences.add(`The change on ${testSet} leaves out ${plural(total, rowsOf(...results))} (references: ${list}).`);
  }
  return [...sentences];
}

/** Empty for an output that is no error rate. */
export const errorChanges = ({ change }: Explanation): string =>
  Object.entries(change)
    .map(([kind, count]) => `${kind.replaceAll("_", " ")} ${signedCount(count)}`)
    .join(", ");

export const utteranceChanges = ({ worse, better }: Explanation, noun = "utterance"): string =>
  `${plural(worse, noun)} worse, ${formatCount(better)} better`;

/** A confusion in words, with each token as the renderer shows it. */
export function confusionWords<Token>([ref, hyp]: AlignedPair, show: (token: string) => Token): (Token | string)[] {
  if (ref === null) return [show(hyp ?? ""), " inserted"];
  return hyp === null ? [show(ref), " deleted"] : [show(ref), " → ", show(hyp)];
}

/** From the most to the least urgent. */
const STATUSES: readonly Check["status"][] = ["failed", "accepted", "not checked", "passed"];

export const urgencyOf = (status: Check["status"] | undefined): number =>
  status === undefined ? STATUSES.length : STATUSES.indexOf(status);

export const byUrgency = (checks: readonly Check[]): Check[] =>
  checks.toSorted((a, b) => urgencyOf(a.status) - urgencyOf(b.status));

export interface Judged {
  result: Result;
  /** That of its most urgent check. Undefined where no check judges it. */
  status: Check["status"] | undefined;
  /** That check's place in the order of urgency, in which the first gives the verdict its reason. */
  rank: number;
}

/** The results, a test set at a time. */
export function judgedResults({ results, checks }: Report): Judged[] {
  const keyOf = ({ label, testSet }: Check | Result): string => JSON.stringify([label, testSet]);
  const ranked = byUrgency(checks);
  const ranks = new Map(ranked.map((check, rank): [string, number] => [keyOf(check), rank]).reverse());
  const ofTestSet = new Map<string, Judged[]>(results.map(({ testSet }) => [testSet, []]));
  for (const result of results) {
    const rank = ranks.get(keyOf(result)) ?? ranked.length;
    ofTestSet.get(result.testSet)?.push({ result, status: ranked.at(rank)?.status, rank });
  }
  return [...ofTestSet.values()].flat();
}

export const isAlarming = ({ status }: Pick<Judged, "status">): boolean => status === "failed" || status === "accepted";

export interface Explained extends Judged {
  explanation: Explanation;
}

/** The results in which something moved. In `main` are those that failed or, if none did, the first metric's worst. */
export function explainedResults(report: Report): { main: Explained[]; rest: Explained[] } {
  const moved = judgedResults(report)
    .flatMap((judged): Explained[] => {
      const explanation = judged.result.baseline?.explanation;
      if (!explanation) return [];
      const { worse, better, change } = explanation;
      return [worse, better, ...Object.values(change)].some(Boolean) ? [{ ...judged, explanation }] : [];
    })
    .sort((a, b) => a.rank - b.rank);
  const alarming = moved.filter(isAlarming);
  const deltaOf = ({ result }: Judged): number => (result.higherIsBetter ? -1 : 1) * (result.baseline?.delta ?? 0);
  const risen = moved.filter((each) => deltaOf(each) > 0);
  const worst = risen
    .filter(({ result }) => result.label === risen[0].result.label)
    .sort((a, b) => deltaOf(b) - deltaOf(a));
  const main = new Set(alarming.length > 0 ? alarming : worst.slice(0, 1));
  return { main: [...main], rest: moved.filter((each) => !main.has(each)) };
}
