import type { TextColumn } from "./column.js";
import type { Survey } from "./survey.js";
export type Unit = "word" | "character";
/** Token ids, in a buffer that is reused from row to row. */
export declare class Tokens {
    ids: Int32Array<ArrayBuffer>;
    length: number;
    /** Returns the buffer, with room for `count` ids. */
    room(count: number): Int32Array;
}
/** Cuts prepared text into integer tokens. */
export interface Tokeniser {
    readonly unit: Unit;
    /** The number of tokens in each row. */
    lengths(text: Survey): Int32Array;
    /** Shortens the bytes that two rows share at their start to the whole tokens among them. */
    wholePrefix(ref: TextColumn, hyp: TextColumn, row: number, shared: number): number;
    /** The first place from `at` on where a token can be cut off. */
    nextCut(bytes: Uint8Array, at: number, end: number): number;
    count(bytes: Uint8Array, start: number, end: number): number;
    /** Ids are comparable from one call of this to the next. */
    startPair(): void;
    read(text: TextColumn, start: number, end: number, into: Tokens): void;
}
export declare class WordTokeniser implements Tokeniser {
    readonly unit = "word";
    private vocabulary;
    lengths(text: Survey): Int32Array;
    wholePrefix(ref: TextColumn, hyp: TextColumn, row: number, shared: number): number;
    nextCut(bytes: Uint8Array, from: number, end: number): number;
    count(bytes: Uint8Array, start: number, end: number): number;
    startPair(): void;
    read(text: TextColumn, start: number, end: number, into: Tokens): void;
}
export declare class CharacterTokeniser implements Tokeniser {
    readonly unit = "character";
    lengths(text: Survey): Int32Array;
    wholePrefix(ref: TextColumn, _hyp: TextColumn, row: number, shared: number): number;
    nextCut(bytes: Uint8Array, from: number, end: number): number;
    count(bytes: Uint8Array, start: number, end: number): number;
    startPair(): void;
    read({ view }: TextColumn, start: number, end: number, into: Tokens): void;
}
