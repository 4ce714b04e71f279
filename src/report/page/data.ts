import type { Confusion } from "../../compare/explain/top-confusions.js";
import type { RowFigures } from "../../compare/row-losses.js";
import type { Explanation } from "../../run/stored/report.js";

// What the page's script is given. Each view is JSON of its own, which is parsed when it is first chosen.

/** The element with the report itself. */
export const SUMMARY_ID = "summary";
export const viewId = (resultIndex: number): string => `view-${resultIndex}`;

/** Some of a test set's utterances, such as a speaker's. A value is absent where they give none. */
export interface Bar {
  name: string;
  utterances: number;
  now?: number;
  before?: number;
}

/** The utterances divided by one of their attributes. */
export interface Grouping {
  name: string;
  /** The worst first. */
  slices: Bar[];
  /** How many slices there are: more than `slices` where some were left out. */
  count: number;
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

/** When one speaker talks: a start, an end, the next start and so on, in steps of the timeline. */
export interface Lane {
  side: "Ref" | "Old" | "New" | "Hyp";
  speaker: string;
  steps: number[];
}

export const TIMELINE_STEPS = 2000;

export interface Timeline {
  /** In seconds. */
  from: number;
  to: number;
  /** Each reference speaker with the speakers that were paired with them, then those that were paired with nobody. */
  groups: Lane[][];
}

export interface Utterance {
  id: string;
  /** Its slice in each of the view's groupings. */
  slices: string[];
  now: RowFigures;
  /** Absent where the baseline has no such utterance to compare with. */
  before?: RowFigures;
  /** How much it hurts the score, and how much more than in the baseline. For an error rate these are errors. */
  loss: number;
  rise: number;
  /** For a metric that does not align. */
  texts?: { ref?: string; old?: string; new?: string };
  timeline?: Timeline;
  newSide?: Side;
  oldSide?: Side;
}

/** How many utterances hurt the score in either run, and how many of those got worse and better. */
export interface Tally {
  all: number;
  worse: number;
  better: number;
}

/** One result in detail. */
export interface View {
  /** Undefined where the metric does not say. Losses and rises are then those of a higher score. */
  higherIsBetter: boolean | undefined;
  /** Whether the baseline has numbers for each utterance. */
  isCompared: boolean;
  text: "both sides" | "new side" | "hidden" | "missing";
  unit: Explanation["unit"];
  /** Whether the alignments also hold errors that count for another output of the metric. */
  sharesAlignments: boolean;
  groupings: Grouping[];
  lengths: Bar[];
  confusions: Confusion[];
  /** The worst first. */
  utterances: Utterance[];
  /** Counts those that were left out too. Undefined for a score that is no sum over utterances. */
  tally: Tally | undefined;
}

export const gapOf = (unit: View["unit"]): string => (unit === "word" ? " " : "");
