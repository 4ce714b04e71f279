export declare const SUBSTITUTION = 1;
export declare const DELETION = 2;
export declare const INSERTION = 3;
/** An edit is one integer: the index of the reference token that it replaces, drops or precedes, and its kind. */
export declare const editAt: (position: number, kind: number) => number;
export declare const positionOf: (edit: number) => number;
export declare const kindOf: (edit: number) => number;
/** The errors of one alignment; every other token is a hit. Aligners overwrite one in place, to allocate nothing. */
export declare class Edits {
    /** The first `count` entries are the edits, in reading order. */
    list: Int32Array<ArrayBuffer>;
    count: number;
    /** Makes room for `count` edits and drops the old ones. */
    resize(count: number): void;
}
