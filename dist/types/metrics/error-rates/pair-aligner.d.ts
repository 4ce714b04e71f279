import { Edits } from "../../align/edits.js";
import type { TextColumn } from "../../text/column.js";
import type { Overlap } from "../../text/overlap.js";
import { type Tokeniser } from "../../text/tokens.js";
export type AlignTokens = (ref: Int32Array, refLength: number, hyp: Int32Array, hypLength: number, out: Edits) => void;
/** Aligns one row of prepared text at a time, tokenising no more of it than it must. */
export declare class PairAligner {
    readonly tokeniser: Tokeniser;
    private readonly alignWhole?;
    readonly edits: Edits;
    /** The bytes before the part that was aligned. */
    private skipped;
    private readonly refTokens;
    private readonly hypTokens;
    /** With unit costs the tie rule drops what both sides start and end with; any other aligner sees the whole row. */
    constructor(tokeniser: Tokeniser, alignWhole?: AlignTokens | undefined);
    /** Leaves the row's errors in `edits`. Their positions count from the part that was aligned until `locate`. */
    align(ref: TextColumn, hyp: TextColumn, overlap: Overlap, row: number): void;
    /** Takes over errors that were found elsewhere. */
    adopt(edits: Int32Array): void;
    /** Makes the positions of the last row's errors count from its start. */
    locate(ref: TextColumn, row: number): void;
}
