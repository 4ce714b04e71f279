import { type Alignment } from "../alignment.js";
import type { Pair } from "./preparation.js";
import type { Prepared, Scoring, Tokenising } from "./scoring.js";
export type AlignmentVisitor = (row: number, alignment: Alignment) => void;
export interface Scored {
    text: Prepared;
    /** Four counts a row. */
    table: Uint32Array;
    caseErrorRows: number;
}
export declare function checkLength(tokens: number, input: string, row: number): void;
/** Turns a batch of text into counts and alignments: the one loop behind every error rate. */
export declare class Scorer {
    private readonly scoring;
    private readonly how;
    private readonly aligner;
    private readonly alignment;
    constructor(scoring: Scoring, how: Tokenising);
    prepare(pair: Pair): Prepared;
    /** `visit` sees each row that has errors. */
    score(pair: Pair, visit: AlignmentVisitor | undefined): Scored;
    /** Moves each row's errors out of its hits. Returns how many rows start with an error of case. */
    private countErrors;
}
