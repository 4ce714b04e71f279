import { Field } from "../field.js";
import type { UpdateContext } from "../sink.js";
import { ErrorRate, type ErrorRateOptions, type TextBatch } from "./error-rate.js";
export interface KeywordWEROptions extends ErrorRateOptions {
    /** The path of one list of words for all utterances, in place of the `keywords` input. */
    keywords_file?: string | null;
}
/** WER split in two: `B_WER` over the words in a list, and `U_WER` over the rest (Le et al., Interspeech 2021). */
export declare class KeywordWER extends ErrorRate {
    #private;
    static inputs: readonly Field[];
    static outputs: readonly Field[];
    constructor(options?: KeywordWEROptions);
    prepare(): Promise<void>;
    update(batch: TextBatch & {
        keywords?: readonly string[];
    }, context?: UpdateContext): void;
}
