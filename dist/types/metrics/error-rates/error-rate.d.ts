import * as z from "zod/mini";
import { SCORINGS } from "../../config/options.js";
import type { Json } from "../../support/json.js";
import { type CleanerName } from "../../text/cleaners/index.js";
import { TextColumn } from "../../text/column.js";
import type { Unit } from "../../text/tokens.js";
import { BaseMetric } from "../base-metric.js";
import type { Scores } from "../contract.js";
import { type Counts } from "../counts.js";
import { Field } from "../field.js";
import type { Sink, UpdateContext } from "../sink.js";
import type { Rewrite } from "./preparation.js";
import { type AlignmentVisitor, type Scored, Scorer } from "./scorer.js";
export interface ErrorRateOptions {
    clean_types?: CleanerName | readonly CleanerName[] | null;
    scoring?: (typeof SCORINGS)[number] | null;
}
/** The runner gives a built-in metric its text as bytes. */
export type TextBatch = Record<"ref" | "hyp", readonly string[] | TextColumn>;
declare const COMMON_OPTIONS: {
    clean_types: z.ZodMiniPipe<z.ZodMiniTransform<{}[], unknown>, z.ZodMiniArray<z.ZodMiniEnum<{
        whisper_en: "whisper_en";
        whisper_basic: "whisper_basic";
        tacotron: "tacotron";
        jaconv: "jaconv";
        korean_cleaner: "korean_cleaner";
        vietnamese: "vietnamese";
        basic: "basic";
    }>>>;
    scoring: z.ZodMiniDefault<z.ZodMiniEnum<{
        standard: "standard";
        espnet: "espnet";
        sclite: "sclite";
    }>>;
};
type Settings = z.output<z.ZodMiniObject<typeof COMMON_OPTIONS>> & Record<string, Json | undefined>;
/** What sets one error rate apart from the others. */
export interface Design {
    /** The built-in class, to tell it from a user's subclass. */
    builtIn: string;
    stem: string;
    unit: Unit;
    /** The outputs that are counted. */
    rates: readonly string[];
    ownOptions?: z.core.$ZodShape;
    /** Whether it cuts its text with a model, which has to be loaded and does its own Unicode normalisation. */
    usesModel?: boolean;
}
export declare const rateField: (name: string) => Field;
/** Edit operations over the reference length. WER, CER and TER are this class with different tokens. */
export declare abstract class ErrorRate extends BaseMetric {
    #private;
    static inputs: readonly Field[];
    /** The options, with their defaults filled in. */
    readonly settings: Settings;
    constructor(options: object | undefined, design: Design);
    /** Puts spaces between the tokens, where the text's own do not part them. */
    protected cutter(): Rewrite | undefined;
    /** Notes signs that the score may be meaningless. */
    protected inspect(_scored: Scored, _sink: Sink): void;
    prepare(): Promise<void>;
    protected get scorer(): Scorer;
    update(batch: TextBatch, context?: UpdateContext): void;
    /** Aligns a batch, and sends the alignments to the run's sink. */
    protected alignRows(batch: TextBatch, context: UpdateContext | undefined, visit?: AlignmentVisitor): Scored;
    protected addCounts(rate: string, table: Uint32Array, context: UpdateContext | undefined): void;
    /** The pooled counts so far. */
    countsOf(rate?: string): Counts;
    compute(): Scores;
    writeArtifacts(testDir: string): void;
}
export {};
