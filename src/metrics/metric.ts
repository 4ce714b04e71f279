import type { Json } from "../support/json.js";
import type { TextColumn } from "../text/column.js";
import type { TokenUnit } from "../text/tokens.js";
import type { Contract, Scores } from "./contract.js";
import type { Sink, UpdateContext } from "./sink.js";
import type { RowTable, Totals } from "./table.js";

/** The path of an SCP file for each input. */
export type InputPaths = Readonly<Record<string, string>>;

/** A reason to distrust a score. */
export interface Doubt {
  /** A clause that follows the names of the metric and the test set. It holds no transcript text. */
  message: string;
  /** Set where it makes the score look better than it is. Such a score passes no gate until it is accepted. */
  tooGood?: "always" | "unless the baseline was as good";
}

/** Scores from the sums of the columns, unrounded. */
export type ScoreTotals = (totals: Totals) => Scores;

/** For a score that is no function of sums: given the rows, it scores them with each counted as often as its weight says. */
export type WeighRows = (table: RowTable) => (weights: Float64Array) => Scores;

/** How any set of a metric's rows is scored. */
export type Scoring = { score: ScoreTotals } | { weigh: WeighRows };

/** A batch in which text inputs are still bytes. Other kinds are lists. */
export type ByteBatch = Record<string, TextColumn | readonly unknown[] | undefined>;

/** What a metric offers if it gives numbers for each row. `TableMetric` explains the members. */
export interface RowProtocol {
  readonly readsBytes: boolean;
  readonly cost: number;
  readonly settings: Readonly<Record<string, Json | undefined>> | undefined;
  readonly alignmentUnit: TokenUnit | undefined;
  readonly hasPublicKeys: boolean;
  /** Whether its tables split each row's errors by cause: see `causes.ts`. */
  readonly findsCauses?: boolean;
  /** Words to store with the digest of an option's file, where earlier releases read that file otherwise. */
  readingOf?(option: string, path: string): string | undefined;
  /** Refuses a batch that is past a limit, before any metric has spent time on it. */
  checkBatch?(batch: ByteBatch): void;
  measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
  addRows(table: RowTable): void;
  /** For a metric that keeps its rows, so that they need no second copy. */
  allRows?(): RowTable;
  scoring(): Scoring;
  doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
  alignmentSummary(): string;
}

/** What a rule set does with a row that only one side has, in the words of `--missing`. */
export interface OneSided {
  onlyInRef: "empty";
  onlyInHyp: "skip" | "fail";
}

/** What the code that runs metrics knows of one. `BaseMetric` explains the members. */
export interface Metric extends Contract {
  readonly chunkSize: number;
  readonly artifactStem: string;
  readonly foldsIds: boolean;
  readonly oneSided?: OneSided;
  rowProtocol(): RowProtocol | undefined;
  prepare(): Promise<void>;
  reset(): void;
  feedBatch(batch: object, context: UpdateContext): void;
  compute(): Scores;
  writeArtifacts(testDir: string): void | Promise<void>;
}
