import { TextColumn } from "../../text/column.js";
/** A change of text, with a key under which metrics that make the same change share its result. */
export interface Rewrite {
    key: string;
    apply(text: string): string;
}
export interface Pair {
    ref: TextColumn;
    hyp: TextColumn;
}
/** A rule for whitespace. Each leaves alone any text that `tidy` leaves alone, so only the other rows are decoded. */
export type Spacing = (text: string) => string;
export declare const singleSpaces: Spacing;
/** jiwer's rule for words: a lone tab or no-break space is part of a word. */
export declare const jiwerSpaces: Spacing;
export declare function respace(column: TextColumn, spacing: Spacing): TextColumn;
export declare function eachSide({ ref, hyp }: Pair, change: (column: TextColumn) => TextColumn): Pair;
/** A hypothesis that equals its reference is not rewritten a second time. */
export declare function rewritePair(pair: Pair, { key, apply }: Rewrite): Pair;
/** ESPnet3 scores an empty text as a full stop. */
export declare function fillEmptyRows(column: TextColumn): TextColumn;
