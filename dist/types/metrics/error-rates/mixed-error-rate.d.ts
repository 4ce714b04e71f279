import type { Field } from "../field.js";
import { ErrorRate, type ErrorRateOptions } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";
/** For code-switched speech: each Han or kana character is a token, and other scripts split at spaces. */
export declare class MixedErrorRate extends ErrorRate {
    static outputs: readonly Field[];
    constructor(options?: ErrorRateOptions);
    protected cutter(): Rewrite;
}
