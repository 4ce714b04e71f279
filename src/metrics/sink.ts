import { ByteWriter } from "../text/byte-writer.js";
import type { TextColumn } from "../text/column.js";
import { type Alignment, moveSpan } from "./alignment.js";
import { AlignmentText } from "./alignment-text.js";
import type { RowDetail } from "./details-file.js";
import { detailLine } from "./details-file.js";
import { writeEdits } from "./edits-file.js";
import { contractError } from "./errors.js";
import { REVISED } from "./revised.js";
import type { RowTable } from "./table.js";
import { addTallies, exampleEntry } from "./tallies.js";

/** Takes a batch's per-utterance results, which live outside the metric's state. A `row` counts from the batch's start. */
export interface Sink {
  /** The ids of the batch's rows. */
  readonly ids: readonly string[];
  /** For a plain `BaseMetric`: the hits, substitutions, deletions and insertions of each row in turn. */
  counts(output: string, table: ArrayLike<number>): void;
  /** Adds to a sum that the metric's `doubts` is given. With the rows that it counts, `exampleOf` gives one's id. */
  tally(name: string, amount: number, rows?: readonly number[]): void;
  /** @internal Marks rows that are scored by a newer rule: see `REVISED`. */
  revise?(rows: readonly number[]): void;
  readonly wantsAlignments: boolean;
  /** The alignment of a row that has errors. The sink fills in the id. */
  alignment(row: number, alignment: Alignment): void;
  readonly wantsDetails: boolean;
  /** What explanations and the page show of a row, for a metric that does not align. */
  detail(row: number, detail: RowDetail): void;
  /** Says how many rows are about to be measured. If a subclass has dropped some, their ids are not known. */
  startRows(count: number): void;
  rows(table: RowTable): void;
}

export interface UpdateContext {
  readonly ids: readonly string[];
  readonly sink: Sink;
}

/** Which of a metric's side files a run keeps. */
export interface Wanted {
  text: boolean;
  edits: boolean;
  details: boolean;
}

/** What one metric made of one batch. It can cross to another thread. */
export interface BatchRecord {
  tables: RowTable[];
  counts: [output: string, table: Uint32Array][];
  tallies: Record<string, number>;
  /** For each bound input, a digest of each row. */
  digests: Record<string, Uint32Array>;
  /** What to append to each side file. Valid until the next batch. */
  files: Record<keyof Wanted, Uint8Array | undefined>;
}

const UNKNOWN_ID = new ByteWriter(4);
UNKNOWN_ID.text("?");

/** The context and the sink of one metric, emptied for each batch. */
export class BatchSink implements Sink, UpdateContext {
  readonly sink = this;
  readonly wantsAlignments: boolean;
  readonly wantsDetails: boolean;
  private readonly text: AlignmentText | undefined;
  private readonly edits: ByteWriter | undefined;
  private readonly details: ByteWriter | undefined;
  private idColumn: TextColumn | undefined;
  private knowsIds = true;
  private tables: BatchRecord["tables"] = [];
  private countTables: BatchRecord["counts"] = [];
  private tallies: BatchRecord["tallies"] = {};
  private revised: Uint32Array | undefined;

  constructor(wanted: Wanted) {
    this.wantsAlignments = wanted.text || wanted.edits;
    this.wantsDetails = wanted.details;
    this.text = wanted.text ? new AlignmentText() : undefined;
    this.edits = wanted.edits ? new ByteWriter(1 << 18) : undefined;
    this.details = wanted.details ? new ByteWriter(1 << 18) : undefined;
  }

  get ids(): readonly string[] {
    return this.idColumn?.strings() ?? [];
  }

  open(ids: TextColumn): void {
    this.idColumn = ids;
    this.knowsIds = true;
    this.tables = [];
    this.countTables = [];
    this.tallies = {};
    this.revised = undefined;
    for (const file of [this.text?.out, this.edits, this.details]) if (file) file.length = 0;
  }

  startRows(count: number): void {
    this.knowsIds = count === this.idColumn?.length;
  }

  rows(table: RowTable): void {
    this.tables.push(table);
  }

  counts(output: string, table: ArrayLike<number>): void {
    const isWhole = (count: number): boolean => count >>> 0 === count;
    if (table.length % 4 !== 0 || !(table instanceof Uint32Array || Array.from(table).every(isWhole))) {
      throw contractError(`The counts for "${output}" must be four whole numbers a row.`);
    }
    this.countTables.push([output, new Uint32Array(table)]);
  }

  tally(name: string, amount: number, rows?: readonly number[]): void {
    if (amount !== 0) this.tallies[name] = (this.tallies[name] ?? 0) + amount;
    const ids = this.idColumn;
    if (!rows?.length || !ids || !this.knowsIds) return;
    const least = rows.reduce((first, row) => (ids.precedes(row, first) ? row : first));
    addTallies(this.tallies, exampleEntry(name, ids.at(least)));
  }

  revise(rows: readonly number[]): void {
    if (rows.length === 0) return;
    this.revised ??= new Uint32Array(this.idColumn?.length ?? 0);
    if (this.knowsIds) for (const row of rows) this.revised[row] = 1;
  }

  alignment(row: number, alignment: Alignment): void {
    const ids = this.idColumn;
    if (ids && this.knowsIds) moveSpan(alignment.id, ids, ids.starts[row], ids.ends[row]);
    else moveSpan(alignment.id, UNKNOWN_ID, 0, UNKNOWN_ID.length);
    this.text?.add(alignment);
    if (this.edits) writeEdits(this.edits, alignment);
  }

  detail(row: number, detail: RowDetail): void {
    if (this.knowsIds) this.details?.text(detailLine(this.ids[row], detail));
  }

  close(digests: BatchRecord["digests"]): BatchRecord {
    const files = { text: this.text?.out.written(), edits: this.edits?.written(), details: this.details?.written() };
    if (this.revised) digests[REVISED] = this.revised;
    return { tables: this.tables, counts: this.countTables, tallies: this.tallies, digests, files };
  }
}
