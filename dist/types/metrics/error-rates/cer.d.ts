import type { Field } from "../field.js";
import { ErrorRate, type ErrorRateOptions } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";
export interface CEROptions extends ErrorRateOptions {
    /** Whether spaces count as characters. Results on Chinese and Japanese leave them out. */
    spaces?: boolean | null;
}
/** Character error rate, over code points. */
export declare class CER extends ErrorRate {
    static outputs: readonly Field[];
    constructor(options?: CEROptions);
    protected cutter(): Rewrite | undefined;
}
