export interface Counts {
    hits: number;
    substitutions: number;
    deletions: number;
    insertions: number;
}
/** The order of the four counts in a per-utterance table. */
export declare const COUNT_NAMES: readonly ["hits", "substitutions", "deletions", "insertions"];
export declare const errorsOf: (counts: Counts) => number;
export declare const tokensOf: (counts: Counts) => number;
/** Unrounded. Multiplying first is what ESPnet3 does, and decides ties such as 23/160. */
export declare const rateOf: (counts: Counts) => number;
/** Sums a table of four counts an utterance. */
export declare function totalOf(table: Uint32Array): Counts;
