import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { ErrorRate, type ErrorRateOptions } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";
import type { Scored } from "./scorer.js";
export interface TEROptions extends ErrorRateOptions {
    /** The path of a SentencePiece model. */
    bpemodel: string;
}
/** Token error rate, over SentencePiece pieces. */
export declare class TER extends ErrorRate {
    #private;
    static outputs: readonly Field[];
    constructor(options: TEROptions);
    prepare(): Promise<void>;
    protected cutter(): Rewrite | undefined;
    protected inspect({ text: { ref } }: Scored, sink: Sink): void;
}
