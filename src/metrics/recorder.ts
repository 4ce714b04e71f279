import { joinArrays } from "../support/arrays.js";
import type { Spool } from "../support/spool.js";
import type { BatchRecord, UpdateContext, Wanted } from "./sink.js";

export interface PerUtterance {
  /** For each output that is an error rate: four counts a row, in the order of `COUNT_NAMES`. */
  counts: Record<string, Uint32Array>;
  /** A digest of each row's `ref` input, for a metric that has one. Spacing and Unicode form do not change it. */
  referenceDigests: Uint32Array | undefined;
  /** The same for the `hyp` input. */
  hypothesisDigests: Uint32Array | undefined;
  /** Sums that the metric kept in order to tell whether its score is meaningful. */
  tallies: Record<string, number>;
}

/** Collects one metric's per-utterance results on one test set, and streams its alignments to disk. */
export class Recording {
  /** The batch under way, for a subclass that calls `super.update` without passing it on. */
  context: UpdateContext | undefined;
  private readonly tables = new Map<string, Uint32Array[]>();
  private readonly referenceDigests: Uint32Array[] = [];
  private readonly hypothesisDigests: Uint32Array[] = [];
  private readonly tallies: Record<string, number> = {};

  constructor(
    readonly text?: Spool,
    readonly edits?: Spool,
  ) {}

  get wanted(): Wanted {
    return { text: this.text !== undefined, edits: this.edits !== undefined };
  }

  add(record: BatchRecord): void {
    for (const [output, table] of record.counts) {
      if (!this.tables.has(output)) this.tables.set(output, []);
      this.tables.get(output)?.push(table);
    }
    if (record.referenceDigests) this.referenceDigests.push(record.referenceDigests);
    if (record.hypothesisDigests) this.hypothesisDigests.push(record.hypothesisDigests);
    for (const [name, amount] of Object.entries(record.tallies))
      this.tallies[name] = (this.tallies[name] ?? 0) + amount;
    if (record.text?.length) this.text?.write(record.text);
    if (record.edits?.length) this.edits?.write(record.edits);
  }

  /** Counts that do not cover exactly these rows cannot be told apart by id, and are dropped. */
  finish(rowCount: number): PerUtterance {
    const joined = (parts: Uint32Array[]): Uint32Array | undefined =>
      parts.length > 0 ? joinArrays(parts.splice(0)) : undefined;
    const tables = [...this.tables].map(([output, parts]) => [output, joinArrays(parts.splice(0))] as const);
    return {
      counts: Object.fromEntries(tables.filter(([, table]) => table.length === 4 * rowCount)),
      referenceDigests: joined(this.referenceDigests),
      hypothesisDigests: joined(this.hypothesisDigests),
      tallies: this.tallies,
    };
  }

  discard(): void {
    this.text?.discard();
    this.edits?.discard();
  }
}

/** The recording of each metric that is being run. */
export const recordings = new WeakMap<object, Recording>();

/** Detaches a metric's recording, and drops the files that it has not published. */
export function endRecording(metric: object): void {
  recordings.get(metric)?.discard();
  recordings.delete(metric);
}
