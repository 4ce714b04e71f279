import type { TextColumn } from "../text/column.js";
import { type Alignment } from "./alignment.js";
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
/** The context and the sink of one metric, emptied for each batch. */
export declare class BatchSink implements Sink, UpdateContext {
    readonly sink: this;
    readonly wantsAlignments: boolean;
    private readonly text;
    private readonly edits;
    private idColumn;
    private tables;
    private tallies;
    constructor(wanted: Wanted);
    get ids(): readonly string[];
    get length(): number;
    open(ids: TextColumn): void;
    counts(output: string, table: ArrayLike<number>): void;
    tally(name: string, amount: number): void;
    alignment(row: number, alignment: Alignment): void;
    close(): BatchRecord;
}
