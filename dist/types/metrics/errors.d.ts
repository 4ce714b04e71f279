import { InputError } from "../support/errors.js";
/** A metric, its binding, a batch or a result breaks the contract. */
export declare class MetricContractError extends InputError {
    name: string;
    constructor(message: string, withoutTranscripts?: string);
}
/** One whose message is known to quote no transcript. */
export declare const contractError: (message: string) => MetricContractError;
/** An error rate over references that hold no tokens. */
export declare class NoTokensError extends InputError {
}
/** A fault in one row of a batch. The runner adds the file and the line. */
export declare class RowError extends InputError {
    readonly input: string;
    readonly row: number;
    readonly reason: string;
    constructor(input: string, row: number, reason: string);
}
/** Turns whatever a metric's own code threw into a message that names the metric and the place. */
export declare function blame(name: string, step: string, error: unknown): InputError;
