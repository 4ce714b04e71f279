import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { ErrorRate, type ErrorRateOptions } from "./error-rate.js";
import type { Scored } from "./scorer.js";
/** Word error rate. */
export declare class WER extends ErrorRate {
    static outputs: readonly Field[];
    constructor(options?: ErrorRateOptions);
    protected inspect({ text }: Scored, sink: Sink): void;
}
