// What `table --format json` prints. Every other format is rendered from it.

/** Why a value is marked. */
export type Caveat = "untested" | "unchecked" | "too good";

/** One system's value in one column. */
export interface TableCell {
  /** As gates name it. */
  output: string;
  value: number;
  /** The 95% interval. Null without numbers for 20 utterances. */
  interval: [low: number, high: number] | null;
  best: boolean;
  /** True for the best too. Null where the value is not ranked, or cannot be tested against the best. */
  tiedWithBest: boolean | null;
  /** The names of all the systems that the paired test cannot tell from this one. */
  tiedWith: string[];
  caveat?: Caveat;
}

export interface TableResult extends TableCell {
  testSet: string;
}

export interface TableSystem {
  name: string;
  /** Where it was read from. */
  source: string;
  results: TableResult[];
  /** For each output that has a mean. */
  means: TableCell[];
}

export interface TableTestSet {
  name: string;
  /** Absent where that is not known. */
  utterances?: number;
  /** What intervals and tests resample: `speaker` or `utterance`. */
  by?: string;
}

export interface TableOutput {
  name: string;
  higherIsBetter?: boolean;
  /** The decimal places that its values are written with. */
  places: number;
  testSets: TableTestSet[];
  /** The test sets in the mean: those that every system has. None if they are fewer than two. */
  meanOf: string[];
}

/** How the runs of one model vary on one test set. */
export interface Rerun {
  output: string;
  testSet: string;
  mean: number;
  deviation: number;
  maxRegression: number;
}

export interface SystemTable {
  /** The best first, by the first output. Reruns stay in the order given. */
  systems: TableSystem[];
  outputs: TableOutput[];
  /** The metrics config that was read, if one was. */
  config?: string;
  /** With `--reruns`. `falseAlarms` is how often each gate fails a model that has not changed. */
  reruns?: { results: Rerun[]; falseAlarms: number };
  warnings: string[];
}
