import * as z from "zod/mini";
/** What a flag, an Action input or an executor option is generated from. */
export interface OptionInfo {
    /** The camel-case key. */
    name: string;
    type: "string" | "integer" | "boolean" | "list";
    /** The values that it, or each item of a list, may take. */
    choices: readonly string[] | undefined;
    /** Undefined for a boolean. */
    placeholder: string | undefined;
    description: string;
    required: boolean;
}
/** A choice whose error names the nearest valid value. */
export declare function oneOf<const T extends readonly string[]>(choices: T): z.ZodMiniEnum<{
    [K in T[number]]: K;
}>;
export declare const TRANSCRIPTS: readonly ["auto", "show", "hide"];
export declare const SCORINGS: readonly ["standard", "espnet", "sclite"];
export declare const measureOptions: z.ZodMiniObject<{
    json: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    html: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    transcripts: z.ZodMiniOptional<z.ZodMiniEnum<{
        auto: "auto";
        show: "show";
        hide: "hide";
    }>>;
    max: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    maxRegression: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    ifNoBaseline: z.ZodMiniOptional<z.ZodMiniEnum<{
        fail: "fail";
        warn: "warn";
    }>>;
    accept: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    baseline: z.ZodMiniOptional<z.ZodMiniString<string>>;
    expDir: z.ZodMiniOptional<z.ZodMiniString<string>>;
    inferenceDir: z.ZodMiniOptional<z.ZodMiniString<string>>;
    outputDir: z.ZodMiniOptional<z.ZodMiniString<string>>;
    noAlignments: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    partial: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    dryRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    threads: z.ZodMiniOptional<z.ZodMiniInt>;
    trainingConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    inferenceConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    metricsConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    stages: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniEnum<{
        measure: "measure";
        all: "all";
    }>>>;
}, z.core.$strict>;
export declare const scoreOptions: z.ZodMiniObject<{
    json: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    html: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    transcripts: z.ZodMiniOptional<z.ZodMiniEnum<{
        auto: "auto";
        show: "show";
        hide: "hide";
    }>>;
    metrics: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniEnum<{
        wer: "wer";
        cer: "cer";
        ter: "ter";
        mer: "mer";
    }>>>;
    bpemodel: z.ZodMiniOptional<z.ZodMiniString<string>>;
    cleanTypes: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    scoring: z.ZodMiniOptional<z.ZodMiniEnum<{
        standard: "standard";
        espnet: "espnet";
        sclite: "sclite";
    }>>;
    outputDir: z.ZodMiniOptional<z.ZodMiniString<string>>;
    threads: z.ZodMiniOptional<z.ZodMiniInt>;
}, z.core.$strict>;
/** The baseline and the candidate are arguments, not options. */
export declare const compareOptions: z.ZodMiniObject<{
    json: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    html: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    transcripts: z.ZodMiniOptional<z.ZodMiniEnum<{
        auto: "auto";
        show: "show";
        hide: "hide";
    }>>;
    max: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    maxRegression: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    ifNoBaseline: z.ZodMiniOptional<z.ZodMiniEnum<{
        fail: "fail";
        warn: "warn";
    }>>;
    accept: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    metricsConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export declare const mergeOptions: z.ZodMiniObject<{
    json: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    html: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    transcripts: z.ZodMiniOptional<z.ZodMiniEnum<{
        auto: "auto";
        show: "show";
        hide: "hide";
    }>>;
    max: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    maxRegression: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    ifNoBaseline: z.ZodMiniOptional<z.ZodMiniEnum<{
        fail: "fail";
        warn: "warn";
    }>>;
    accept: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    baseline: z.ZodMiniOptional<z.ZodMiniString<string>>;
    trainingConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    inferenceConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    metricsConfig: z.ZodMiniOptional<z.ZodMiniString<string>>;
    outputDir: z.ZodMiniString<string>;
    shards: z.ZodMiniOptional<z.ZodMiniInt>;
}, z.core.$strict>;
export type MeasureOptions = z.input<typeof measureOptions>;
export type ScoreOptions = z.input<typeof scoreOptions>;
export type CompareOptions = z.input<typeof compareOptions>;
export type MergeOptions = z.input<typeof mergeOptions>;
/** A schema's options, in the order of their declaration. */
export declare function describeOptions(schema: z.ZodMiniObject): OptionInfo[];
/** `metricsConfig` as `--metrics_config`. */
export declare const flagOf: (name: string) => string;
/** Checks options. Numbers and booleans may come as text, and lists are split at commas and line ends. */
export declare function parseOptions<T extends z.ZodMiniObject>(schema: T, value: unknown): z.output<T>;
