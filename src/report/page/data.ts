import type { AlignedPair, Explanation } from "../../run/stored/report.js";

// What the page's script is given. Each view is JSON of its own, which is parsed when it is first chosen.

/** The element with the report itself. */
export const SUMMARY_ID = "summary";
export const viewId = (resultIndex: number): string => `view-${resultIndex}`;

export interface Tally {
  tokens: number;
  errors: number;
}

/** Some of a test set's utterances: a speaker's, or those in a range of lengths. */
export interface Slice {
  name: string;
  utterances: number;
  now: Tally;
  before?: Tally;
}

export interface Confusion {
  pair: AlignedPair;
  now: number;
  before?: number;
}

/** One system's alignment of an utterance. */
export interface Side {
  /** Left out of an old side that has the same as the new. */
  ref?: string;
  /** The edits, each with its position counted from the one before. */
  steps: number[];
  /** The hypothesis tokens that the substitutions and insertions bring. */
  said: string;
}

export type ErrorCounts = [substitutions: number, deletions: number, insertions: number];

export interface Utterance {
  id: string;
  speaker?: string;
  tokens: number;
  now: ErrorCounts;
  /** Absent where the baseline has no such utterance to compare with. */
  before?: ErrorCounts;
  newSide?: Side;
  oldSide?: Side;
}

/** One error rate on one test set, in detail. */
export interface View {
  /** Whether the baseline has counts for each utterance. */
  isCompared: boolean;
  text: "both sides" | "new side" | "hidden" | "missing";
  unit: Explanation["unit"];
  /** Whether the alignments also hold errors that count for another output of the metric. */
  sharesAlignments: boolean;
  speakers: Slice[];
  speakerCount: number;
  lengths: Slice[];
  confusions: Confusion[];
  /** The worst first. */
  utterances: Utterance[];
  /** How many utterances have an error on either side: more than `utterances` where some were left out. */
  withErrors: number;
}

export const gapOf = (unit: View["unit"]): string => (unit === "word" ? " " : "");

export const rateIn = ({ tokens, errors }: Tally): number | undefined =>
  tokens > 0 ? (100 * errors) / tokens : undefined;
