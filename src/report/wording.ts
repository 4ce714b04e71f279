import { counted, formatCount, signedCount } from "./figures.js";
import type { AlignedPair, Check, Explanation, Report, Result } from "./schema.js";

// The sentences that the terminal, the Markdown and the page share. Names in them are not yet escaped.

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const nameOf = ({ label, testSet }: Result): string => `${label} on ${testSet}`;

export const HIDDEN_TEXT =
  "Transcript text is hidden. To see it, pass --transcripts show, or set transcripts: show in metrics.yaml or the Action.";

/** What the run was compared with, and how far that comparison goes. */
export function baselineSentences({ baseline, results }: Report): string[] {
  if (!baseline) return [];
  const sentences = new Set([`Baseline: ${baseline.label}${baseline.settingsKnown ? "" : " (settings unknown)"}`]);
  for (const { testSet, baseline: comparison } of results) {
    const reasons = Object.entries(comparison?.leftOut ?? {}).filter(([, count]) => count > 0);
    if (reasons.length === 0) continue;
    const total = reasons.reduce((sum, [, count]) => sum + count, 0);
    const list = reasons.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
    sentences.add(`The change on ${testSet} leaves out ${counted(total, "utterance")} (references: ${list}).`);
  }
  return [...sentences];
}

export function errorChanges({ change }: Explanation): string {
  const kinds = ["substitutions", "deletions", "insertions"] as const;
  return kinds.map((kind) => `${kind} ${signedCount(change[kind])}`).join(", ");
}

export const utteranceChanges = ({ worse, better }: Explanation): string =>
  `${counted(worse, "utterance")} worse, ${formatCount(better)} better`;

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
}

/** The results, a test set at a time. */
export function judgedResults({ results, checks }: Report): Judged[] {
  const keyOf = ({ label, testSet }: Check | Result): string => JSON.stringify([label, testSet]);
  const statuses = new Map(
    byUrgency(checks)
      .reverse()
      .map((check) => [keyOf(check), check.status]),
  );
  const ofTestSet = new Map<string, Judged[]>(results.map(({ testSet }) => [testSet, []]));
  for (const result of results) ofTestSet.get(result.testSet)?.push({ result, status: statuses.get(keyOf(result)) });
  return [...ofTestSet.values()].flat();
}

export const isAlarming = ({ status }: Pick<Judged, "status">): boolean => status === "failed" || status === "accepted";

export interface Explained extends Judged {
  explanation: Explanation;
}

/** The results in which something moved. In `main` are those that failed or, if none did, the first that got worse. */
export function explainedResults(report: Report): { main: Explained[]; rest: Explained[] } {
  const moved = judgedResults(report)
    .flatMap((judged): Explained[] => {
      const explanation = judged.result.baseline?.explanation;
      if (!explanation) return [];
      const { worse, better, change } = explanation;
      return [worse, better, ...Object.values(change)].some(Boolean) ? [{ ...judged, explanation }] : [];
    })
    .sort((a, b) => urgencyOf(a.status) - urgencyOf(b.status));
  const alarming = moved.filter(isAlarming);
  const risen = moved.filter(({ result }) => (result.baseline?.delta ?? 0) > 0);
  const main = new Set(alarming.length > 0 ? alarming : risen.slice(0, 1));
  return { main: [...main], rest: moved.filter((each) => !main.has(each)) };
}
