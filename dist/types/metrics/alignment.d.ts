import type { Edits } from "../align/edits.js";
import type { Unit } from "../text/tokens.js";
/** Part of a buffer of UTF-8. */
export interface Span {
    bytes: Uint8Array;
    view: DataView;
    start: number;
    end: number;
}
/** One utterance as it was scored: the prepared texts, in which single spaces part words, and the errors. */
export interface Alignment {
    id: Span;
    ref: Span;
    hyp: Span;
    unit: Unit;
    edits: Edits;
}
export declare function emptySpan(): Span;
/** Spans are moved rather than made, since there are millions. */
export declare function moveSpan(span: Span, within: Pick<Span, "bytes" | "view">, start: number, end: number): void;
