import type { TextColumn } from "./column.js";
/** In place of a prefix: the two rows are the same. */
export declare const SAME = -1;
/** For each row, how many bytes two columns share at its start, and at its end. The two may cover the same bytes. */
export interface Overlap {
    prefixes: Int32Array;
    suffixes: Int32Array;
}
export declare const overlapOf: (ref: TextColumn, hyp: TextColumn) => Overlap;
