import type { Causes } from "../run/stored/detail.js";
import type { Report, Result } from "../run/stored/report.js";
import { sumOf } from "../support/arrays.js";
import { plural } from "../support/numbers.js";
import { own } from "../support/records.js";
import { figuresOf, signed } from "./figures.js";
import { judgedResults, nameOf } from "./wording.js";

// What the terminal, the comment and the page say of causes. Names in it are not yet escaped.

/** Each is a phrase that can follow "2.1 is". */
const MEANINGS: Record<string, string> = {
  empty: "empty hypotheses",
  hallucination: "hallucinations",
  loop: "loops",
  dropped: "dropped speech",
  formatting: "case and punctuation",
  spacing: "words joined or split",
  numbers: "digits against number words",
  other: "other errors",
};

/** A cause matters from this share of the errors. A fault of a whole utterance is news much sooner. */
const SHARE = 0.1;
const SHARE_OF_FAULTS = 0.001;
const FAULTS = ["empty", "hallucination", "loop", "dropped"];
const MOST_NAMED = 3;

export const meaningOf = (cause: string): string => own(MEANINGS, cause) ?? cause;

export const remedyWords = ({ cleaner, language }: NonNullable<Causes[string]["remedy"]>): string =>
  `the cleaner ${cleaner}${language ? ` (for ${language})` : ""}`;

/** The largest first. In a change they may go either way, and one must not hide behind another that cancels it. */
function causesThatMatter(causes: Causes): [string, Causes[string]][] {
  const total = sumOf(Object.values(causes).map(({ errors }) => Math.abs(errors)));
  const matters = ([name, { errors }]: [string, Causes[string]]): boolean =>
    name !== "other" && Math.abs(errors) / total >= (FAULTS.includes(name) ? SHARE_OF_FAULTS : SHARE);
  return Object.entries(causes)
    .filter(matters)
    .sort(([, a], [, b]) => Math.abs(b.errors) - Math.abs(a.errors))
    .slice(0, MOST_NAMED);
}

/** Why a score moved or, with no baseline, why it is what it is, and then the remedies. None if no cause matters. */
function sentencesOn(result: Result): string[] {
  const { baseline } = result;
  const found = causesThatMatter((baseline ? baseline.causes : result.causes) ?? {});
  if (found.length === 0) return [];
  const parts = found.map(([name, { errors, points, utterances, examples }]) => {
    const amount = signed(points, 2);
    const where = utterances > 1 ? `${plural(utterances, "utterance")}, such as ${examples[0]}` : examples[0];
    return `${baseline ? amount : amount.slice(1)} is ${meaningOf(name)}${errors > 0 ? ` (${where})` : ""}`;
  });
  const remedies = found.flatMap(([name, { remedy }]) =>
    remedy ? `To ignore ${meaningOf(name)}, use ${remedyWords(remedy)} in clean_types.` : [],
  );
  const { value, change } = figuresOf(result);
  const opening = `${nameOf(result)} ${baseline ? `moved by ${change}` : `is ${value}`}`;
  return [`${opening}, of which ${parts.join("; ")}.`, ...remedies];
}

/** A sentence for each of the first results that have a cause that matters, and then each remedy once. */
export function causeSentences(results: readonly Result[], most: number): string[] {
  const each = results
    .map(sentencesOn)
    .filter((sentences) => sentences.length > 0)
    .slice(0, most);
  return [...each.map(([first]) => first), ...new Set(each.flatMap((sentences) => sentences.slice(1)))];
}

/** Those that fail a check come first. */
export const urgentFirst = (report: Report): Result[] =>
  judgedResults(report)
    .sort((a, b) => a.rank - b.rank)
    .map(({ result }) => result);
