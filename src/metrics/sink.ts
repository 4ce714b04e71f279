import { ByteWriter } from "../text/byte-writer.js";
import type { TextColumn } from "../text/column.js";
import { type Alignment, moveSpan } from "./alignment.js";
import { AlignmentText } from "./alignment-text.js";
import { writeEdits } from "./edits-file.js";
import { contractError } from "./errors.js";

/** Takes a batch's per-utterance results, which live outside the metric's state. */
export interface Sink {
  /** Hits, substitutions, deletions and insertions for each row in turn. They give an output intervals and slices. */
  counts(output: string, table: ArrayLike<number>): void;
  /** Adds to a sum from which the run's warnings are drawn. */
  tally(name: string, amount: number): void;
  readonly wantsAlignments: boolean;
  /** The alignment of a row that has errors. The sink fills in the id; `row` is -1 where that is not known. */
  alignment(row: number, alignment: Alignment): void;
}

export interface UpdateContext {
  readonly ids: readonly string[];
  /** How many ids there are, without decoding them. */
  readonly length: number;
  readonly sink: Sink;
}

/** Which forms of the alignments a run keeps. */
export interface Wanted {
  text: boolean;
  edits: boolean;
}

/** What one metric made of one batch. It can cross to another thread. */
export interface BatchRecord {
  counts: [output: string, table: Uint32Array][];
  tallies: Record<string, number>;
  /** Both valid until the next batch. */
  text: Uint8Array | undefined;
  edits: Uint8Array | undefined;
  referenceDigests?: Uint32Array;
  hypothesisDigests?: Uint32Array;
}

const UNKNOWN_ID = new ByteWriter(4);
UNKNOWN_ID.text("?");

/** The context and the sink of one metric, emptied for each batch. */
export class BatchSink implements Sink, UpdateContext {
  readonly sink = this;
  readonly wantsAlignments: boolean;
  private readonly text: AlignmentText | undefined;
  private readonly edits: ByteWriter | undefined;
  private idColumn: TextColumn | undefined;
  private tables: BatchRecord["counts"] = [];
  private tallies: BatchRecord["tallies"] = {};

  constructor(wanted: Wanted) {
    this.wantsAlignments = wanted.text || wanted.edits;
    this.text = wanted.text ? new AlignmentText() : undefined;
    this.edits = wanted.edits ? new ByteWriter(1 << 18) : undefined;
  }

  get ids(): readonly string[] {
    return this.idColumn?.strings() ?? [];
  }

  get length(): number {
    return this.idColumn?.length ?? 0;
  }

  open(ids: TextColumn): void {
    this.idColumn = ids;
    this.tables = [];
    this.tallies = {};
    if (this.text) this.text.out.length = 0;
    if (this.edits) this.edits.length = 0;
  }

  counts(output: string, table: ArrayLike<number>): void {
    const isWhole = (count: number): boolean => count >>> 0 === count;
    if (table.length % 4 !== 0 || !(table instanceof Uint32Array || Array.from(table).every(isWhole))) {
      throw contractError(`The counts for "${output}" must be four whole numbers a row.`);
    }
    this.tables.push([output, new Uint32Array(table)]);
  }

  tally(name: string, amount: number): void {
    if (amount !== 0) this.tallies[name] = (this.tallies[name] ?? 0) + amount;
  }

  alignment(row: number, alignment: Alignment): void {
    const ids = this.idColumn;
    if (ids && row >= 0) moveSpan(alignment.id, ids, ids.starts[row], ids.ends[row]);
    else moveSpan(alignment.id, UNKNOWN_ID, 0, UNKNOWN_ID.length);
    this.text?.add(alignment);
    if (this.edits) writeEdits(this.edits, alignment);
  }

  close(): BatchRecord {
    return { counts: this.tables, tallies: this.tallies, text: this.text?.out.written(), edits: this.edits?.written() };
  }
}
