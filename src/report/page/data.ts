import type { Confusion } from "../../compare/explain/top-confusions.js";
import type { RowFigures } from "../../compare/row-losses.js";
import type { Explanation, Result } from "../../run/stored/report.js";

// What the page's script is given. Each view is JSON of its own, which is parsed when it is first chosen.

/** The element with the report itself. */
export const SUMMARY_ID = "summary";
export const viewId = (resultIndex: number): string => `view-${resultIndex}`;

/** Some of a test set's utterances: a speaker's, or those in a range of lengths. A value is absent where they give none. */
export interface Bar {
  name: string;
  utterances: number;
  now?: number;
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

export interface Utterance {
  id: string;
  speaker?: string;
  now: RowFigures;
  /** Absent where the baseline has no such utterance to compare with. */
  before?: RowFigures;
  /** How much it hurts the score, and how much more than in the baseline. For an error rate these are errors. */
  loss: number;
  rise: number;
  /** For a metric that does not align. */
  texts?: { ref?: string; old?: string; new?: string };
  newSide?: Side;
  oldSide?: Side;
}

/** One result in detail. */
export interface View {
  /** The kinds of errors of an error rate, and what its reference is counted in. */
  rate: Result["rate"];
  higherIsBetter: boolean;
  /** Whether the baseline has numbers for each utterance. */
  isCompared: boolean;
  text: "both sides" | "new side" | "hidden" | "missing";
  unit: Explanation["unit"];
  /** Whether the alignments also hold errors that count for another output of the metric. */
  sharesAlignments: boolean;
  speakers: Bar[];
  speakerCount: number;
  lengths: Bar[];
  confusions: Confusion[];
  /** The worst first. */
  utterances: Utterance[];
  /** How many utterances have an error on either side: more than `utterances` where some were left out. */
  withErrors: number;
}

export const gapOf = (unit: View["unit"]): string => (unit === "word" ? " " : "");
