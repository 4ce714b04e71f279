import type { Unit } from "../../text/tokens.js";
import type { AlignTokens } from "./pair-aligner.js";
import { type Pair, type Rewrite } from "./preparation.js";
/** How a metric wants its text cut up. */
export interface Tokenising {
    unit: Unit;
    clean: Rewrite | undefined;
    /** Puts spaces between the tokens, or takes them out. */
    cut: Rewrite | undefined;
    /** Whether `cut` deals with Unicode forms itself. */
    cutNormalises: boolean;
}
export interface Prepared extends Pair {
    /** Both sides after the cleaners alone. */
    cleaned: Pair;
    /** The errors of rows that had to be aligned in order to be prepared. */
    aligned?: ReadonlyMap<number, Int32Array>;
}
/** One value of the `scoring` option. */
export interface Scoring {
    prepare(pair: Pair, how: Tokenising): Prepared;
    /** For other costs than 1, 1 and 1. */
    align?: AlignTokens;
}
export declare const cleanPair: (pair: Pair, { clean }: Tokenising) => Pair;
export declare const standard: Scoring;
export declare const espnet: Scoring;
