/** One row's numbers, or their sums. A column is a number, or a number for each key, such as a class label. */
export type Totals = Record<string, number | Record<string, number>>;
interface KeyedColumns {
	names: string[];
	/** Each pair of a column and a key that occurs. */
	keys: [
		column: string,
		key: string
	][];
	/** A row's entries lie from its start to the next row's. */
	starts: Uint32Array;
	/** For each entry: an index into `keys`, and the number. */
	slots: Uint32Array;
	values: Float64Array;
}
/** The numbers of many rows. It can cross to another thread. */
export interface RowTable {
	size: number;
	names: readonly string[];
	/** Row after row, each with a number for each name. */
	values: Uint32Array | Float64Array;
	keyed?: KeyedColumns;
}
/** An output that is 100 times the sum of some columns over the sum of others. */
export interface Rate {
	/** The columns that are errors. A gate's `of:` names one of them. */
	errors: readonly string[];
	/** The columns that add up to the size of the reference. */
	size: readonly string[];
	/** What stands before those names in the table, where several outputs have the same. */
	prefix?: string;
	/** What the size counts, in the singular. The default is `token`. */
	unit?: string;
}
/** An error rate's counts, as reports and `countsOf` give them. */
export interface Counts {
	hits: number;
	substitutions: number;
	deletions: number;
	insertions: number;
}
/** One stretch of a recording, in seconds. An input of the kind `segments` has a list of them for each row. */
export interface Segment {
	start: number;
	end: number;
	speaker?: string;
	words?: string;
	[more: string]: unknown;
}
interface KindValues {
	text: string;
	audio: string;
	number: number;
	segments: Segment[];
}
export type FieldKind = keyof KindValues;
declare const ROLES: readonly [
	"system",
	"reference"
];
type Role = (typeof ROLES)[number];
export interface FieldOptions<Optional extends boolean = boolean> {
	/** For people. The default is the name with spaces and a capital. */
	label?: string;
	/** An input that need not be bound. */
	optional?: Optional;
	/** For audio. */
	channels?: number;
	/** For an input. The default is `system` for one named `hyp`, and `reference` for any other. */
	role?: Role;
	/** For an output: which way is an improvement. Without it, a regression gate counts a change either way. */
	higherIsBetter?: boolean;
	/** For a `RowMetric`'s output: the decimal places that it is rounded to, as Python rounds. By default it is not rounded. */
	places?: number;
	/** For a `RowMetric`'s output that is an error rate: its columns. They give it counts, `of:` and `min_tokens`. */
	rate?: Rate;
}
/** A metric's declaration of one input or output. */
export declare class Field<Name extends string = string, Kind extends FieldKind = FieldKind, Optional extends boolean = boolean> {
	readonly name: Name;
	readonly kind: Kind;
	readonly label: string;
	readonly optional: Optional;
	readonly channels: number | undefined;
	readonly role: Role;
	readonly higherIsBetter: boolean | undefined;
	readonly places: number | undefined;
	readonly rate: Rate | undefined;
	constructor(name: Name, kind: Kind, options?: FieldOptions<Optional>);
}
/** Columns of equal length, by input. Name the text inputs, or give each input its type: `Batch<{ score: number }>`. */
export type Batch<Inputs extends string | object = string> = [
	Inputs
] extends [
	string
] ? {
	[Name in Inputs & string]: string[];
} : {
	[Name in keyof Inputs]: NonNullable<Inputs[Name]>[];
};
export type Scores = Record<string, number>;
interface Contract {
	readonly inputs: readonly Field[];
	readonly outputs: readonly Field[];
}
type Json = null | boolean | number | string | Json[] | {
	[key: string]: Json;
};
interface ColumnData {
	/** Valid UTF-8 within each row, and at least `SLACK` bytes longer than the last one needs. */
	bytes: Uint8Array;
	starts: Int32Array;
	ends: Int32Array;
}
declare class TextColumn implements ColumnData {
	readonly bytes: Uint8Array;
	readonly view: DataView;
	readonly starts: Int32Array;
	readonly ends: Int32Array;
	readonly length: number;
	private derived;
	constructor({ bytes, starts, ends }: ColumnData);
	static from(texts: readonly string[] | TextColumn): TextColumn;
	/** A column whose rows are these texts, and which remembers them. */
	static keeping(texts: readonly string[]): TextColumn;
	at(row: number): string;
	strings(): readonly string[];
	/** Computes something once for all the metrics that read this column. */
	derive<T>(key: unknown, make: (column: TextColumn) => T): T;
	slice(from: number, to: number): TextColumn;
	/** The stretch of the buffer that the rows take, if they are in order and make up at least half of it. */
	span(): [
		start: number,
		end: number
	] | undefined;
	/** The same rows, in order, in a buffer of their own. */
	packed(allocate?: (size: number) => Uint8Array): ColumnData;
	/** A copy in which some rows have another text. */
	with(replacements: ReadonlyMap<number, string>): TextColumn;
}
type TokenUnit = "word" | "character";
declare class Edits {
	/** The first `count` entries are the edits, in reading order. */
	list: Int32Array<ArrayBuffer>;
	count: number;
	/** Makes room for `count` edits and drops the old ones. */
	resize(count: number): void;
}
interface Span {
	bytes: Uint8Array;
	view: DataView;
	start: number;
	end: number;
}
interface Alignment {
	id: Span;
	ref: Span;
	hyp: Span;
	unit: TokenUnit;
	edits: Edits;
}
interface RowDetail {
	ref?: string;
	hyp?: string;
	[more: string]: Json | undefined;
}
/** Takes a batch's per-utterance results, which live outside the metric's state. A `row` counts from the batch's start. */
export interface Sink {
	/** For a plain `BaseMetric`: the hits, substitutions, deletions and insertions of each row in turn. */
	counts(output: string, table: ArrayLike<number>): void;
	/** Adds to a sum that the metric's `doubts` is given. */
	tally(name: string, amount: number): void;
	readonly wantsAlignments: boolean;
	/** The alignment of a row that has errors. The sink fills in the id. */
	alignment(row: number, alignment: Alignment): void;
	readonly wantsDetails: boolean;
	/** What explanations and the page show of a row, for a metric that does not align. */
	detail(row: number, detail: RowDetail): void;
	/** Says how many rows are about to be measured. If a subclass has dropped some, their ids are not known. */
	startRows(count: number): void;
	rows(table: RowTable): void;
}
export interface UpdateContext {
	readonly ids: readonly string[];
	readonly sink: Sink;
}
/** The path of an SCP file for each input. */
export type InputPaths = Readonly<Record<string, string>>;
/** A reason to distrust a score. */
export interface Doubt {
	/** A clause that follows the names of the metric and the test set. It holds no transcript text. */
	message: string;
	/** Set where it makes the score look better than it is. Such a score passes no gate until it is accepted. */
	tooGood?: "always" | "unless the baseline was as good";
}
type ScoreTotals = (totals: Totals) => Scores;
type WeighRows = (table: RowTable) => (weights: Float64Array) => Scores;
type Scoring = {
	score: ScoreTotals;
} | {
	weigh: WeighRows;
};
/** A batch in which text inputs are still bytes. Other kinds are lists. */
export type ByteBatch = Record<string, TextColumn | readonly unknown[] | undefined>;
interface RowProtocol {
	readonly readsBytes: boolean;
	readonly cost: number;
	readonly settings: Readonly<Record<string, Json | undefined>> | undefined;
	readonly alignmentUnit: TokenUnit | undefined;
	readonly hasPublicKeys: boolean;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	addRows(table: RowTable): void;
	scoring(): Scoring;
	doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
	alignmentSummary(): string;
}
/** A metric's states by name: sums, lists that are joined, and a `RowMetric`'s sums by key. */
export type State = Record<string, number | unknown[] | Record<string, number>>;
export interface StateHandle<T> {
	value: T;
}
/** What every metric extends. Declare `inputs` and `outputs`, register state, and write `update` and `compute`. */
export declare abstract class BaseMetric {
	#private;
	static inputs?: readonly Field[];
	static outputs?: readonly Field[];
	readonly inputs: readonly Field[];
	readonly outputs: readonly Field[];
	/** The most rows in one `update`. */
	chunkSize: number;
	/** How the names of this entry's artifacts should start. */
	artifactStem: string;
	/** Whether ids match in any ASCII case. */
	foldsIds: boolean;
	/** A contract that depends on options is passed here, in place of the static one. */
	constructor(contract?: Partial<Contract> | Record<string, unknown>);
	/** How a run calls `update`. A subclass that calls `super.update` need not pass the context on. */
	feedBatch(batch: object, context: UpdateContext): void;
	/** The context of the batch that a run is feeding, if it is. */
	protected currentContext(): UpdateContext | undefined;
	/** Defined for a metric that gives numbers for each row. */
	rowProtocol(): RowProtocol | undefined;
	/** Adds one batch to the state. */
	abstract update(batch: object, context?: UpdateContext): void;
	/** The scores, from the state alone. */
	abstract compute(): Scores;
	/** Loads models and the like. */
	prepare(): Promise<void>;
	/** Writes the metric's own files, after `compute`. The folder exists. */
	writeArtifacts(_testDir: string): void | Promise<void>;
	addState(name: string, initial: number, reduce: "sum"): StateHandle<number>;
	addState<T>(name: string, initial: T[], reduce: "cat"): StateHandle<T[]>;
	/** Restores the states' initial values. */
	reset(): void;
	state(): State;
	/** Adds sums and joins lists, in order. Changes nothing. */
	mergeStates(states: readonly State[]): State;
	loadState(state: State): void;
	/** Streams the files' rows, joined by id. */
	iterInputs(data: InputPaths): AsyncGenerator<[
		id: string,
		row: Record<string, string>
	]>;
	/** Scores one test set. With `outputDir`, the artifacts go to its subfolder `testName`. */
	call(data: InputPaths, testName: string, outputDir?: string): Promise<Scores>;
}
/** A metric that the library's caller has built, with what an entry of `metrics:` would say about it. */
export interface MetricEntry {
	metric: BaseMetric;
	name?: string;
	/** For each input, an SCP file's stem or `dataset:<column>`. The default binds each required input to its own name. */
	inputs?: Record<string, string>;
}
export type MeasureOptions = {
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    max?: string[] | undefined;
    maxRegression?: string[] | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    baseline?: string | undefined;
    expDir?: string | undefined;
    inferenceDir?: string | undefined;
    outputDir?: string | undefined;
    noAlignments?: boolean | undefined;
    partial?: boolean | undefined;
    dryRun?: boolean | undefined;
    threads?: number | undefined;
    trainingConfig?: string | undefined;
    inferenceConfig?: string | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
    stages?: ("all" | "measure")[] | undefined;
};
export type ScoreOptions = {
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    metrics?: string[] | undefined;
    bpemodel?: string | undefined;
    cleanTypes?: string[] | undefined;
    scoring?: "standard" | "espnet" | "sclite" | undefined;
    outputDir?: string | undefined;
    threads?: number | undefined;
};
export type CompareOptions = {
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    max?: string[] | undefined;
    maxRegression?: string[] | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
};
export type MergeOptions = {
    outputDir: string;
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    max?: string[] | undefined;
    maxRegression?: string[] | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    baseline?: string | undefined;
    trainingConfig?: string | undefined;
    inferenceConfig?: string | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
    shards?: number | undefined;
};
type Report$1 = {
    format: 1;
    passed: boolean;
    verdict: "passed" | "failed" | "accepted" | "not checked" | "not gated";
    reason: string;
    transcripts: "shown" | "hidden";
    results: {
        metric: string;
        output: string;
        label: string;
        testSet: string;
        value: number;
        utterances: number;
        higherIsBetter?: boolean | undefined;
        places?: number | undefined;
        counts?: Record<string, number> | undefined;
        rate?: {
            errors: string[];
            size: number;
            unit: string;
        } | undefined;
        tooGood?: {
            message: string;
            tooGood?: "always" | "unless the baseline was as good" | undefined;
        }[] | undefined;
        interval?: [number, number] | undefined;
        intervalBy?: string | undefined;
        baseline?: {
            value: number;
            delta: number;
            interval?: [number, number] | undefined;
            by?: string | undefined;
            leftOut?: {
                added: number;
                removed: number;
                edited: number;
            } | undefined;
            explanation?: {
                unit: "word" | "character";
                change: Record<string, number>;
                worse: number;
                better: number;
                worst: {
                    id: string;
                    tokens?: number | undefined;
                    errorsBefore?: number | undefined;
                    errorsAfter?: number | undefined;
                    valueBefore?: number | undefined;
                    valueAfter?: number | undefined;
                    texts?: {
                        ref?: string | undefined;
                        old?: string | undefined;
                        new?: string | undefined;
                    } | undefined;
                    before?: [string | null, string | null][] | undefined;
                    after?: [string | null, string | null][] | undefined;
                    cut?: [boolean, boolean] | undefined;
                }[];
                confusions: {
                    pair: [string | null, string | null];
                    after: number;
                    before?: number | undefined;
                }[];
                speakers: {
                    name: string;
                    tokens: number;
                    before: number;
                    after: number;
                }[];
            } | undefined;
        } | undefined;
        uncompared?: "new" | "settings changed" | "references changed" | undefined;
        signature?: {
            name: string;
            settings: Record<string, Json>;
            builtIn?: string | undefined;
            digests?: Record<string, number> | undefined;
            inputs?: {
                name: string;
                kind: "number" | "text" | "audio" | "segments";
                role: "system" | "reference";
            }[] | undefined;
        } | undefined;
    }[];
    checks: {
        kind: "limit" | "regression" | "set-up";
        status: "passed" | "failed" | "accepted" | "not checked";
        message: string;
        id?: string | undefined;
        label?: string | undefined;
        testSet?: string | undefined;
        of?: string | undefined;
        worsening?: number | undefined;
        inReason?: boolean | undefined;
    }[];
    warnings: string[];
    scored?: {
        label: string;
        config?: string | undefined;
    } | undefined;
    baseline?: {
        label: string;
        settingsKnown: boolean;
        sameHypotheses: boolean;
    } | undefined;
    gates?: {
        metric: string;
        test_sets?: string[] | undefined;
        max?: number | undefined;
        min?: number | undefined;
        max_regression?: number | `${number}%` | undefined;
        confidence?: number | undefined;
        noise_limit?: number | undefined;
        min_utterances?: number | undefined;
        of?: string | undefined;
        per?: string | undefined;
        min_tokens?: number | undefined;
    }[] | undefined;
};
export type Result = {
    metric: string;
    output: string;
    label: string;
    testSet: string;
    value: number;
    utterances: number;
    higherIsBetter?: boolean | undefined;
    places?: number | undefined;
    counts?: Record<string, number> | undefined;
    rate?: {
        errors: string[];
        size: number;
        unit: string;
    } | undefined;
    tooGood?: {
        message: string;
        tooGood?: "always" | "unless the baseline was as good" | undefined;
    }[] | undefined;
    interval?: [number, number] | undefined;
    intervalBy?: string | undefined;
    baseline?: {
        value: number;
        delta: number;
        interval?: [number, number] | undefined;
        by?: string | undefined;
        leftOut?: {
            added: number;
            removed: number;
            edited: number;
        } | undefined;
        explanation?: {
            unit: "word" | "character";
            change: Record<string, number>;
            worse: number;
            better: number;
            worst: {
                id: string;
                tokens?: number | undefined;
                errorsBefore?: number | undefined;
                errorsAfter?: number | undefined;
                valueBefore?: number | undefined;
                valueAfter?: number | undefined;
                texts?: {
                    ref?: string | undefined;
                    old?: string | undefined;
                    new?: string | undefined;
                } | undefined;
                before?: [string | null, string | null][] | undefined;
                after?: [string | null, string | null][] | undefined;
                cut?: [boolean, boolean] | undefined;
            }[];
            confusions: {
                pair: [string | null, string | null];
                after: number;
                before?: number | undefined;
            }[];
            speakers: {
                name: string;
                tokens: number;
                before: number;
                after: number;
            }[];
        } | undefined;
    } | undefined;
    uncompared?: "new" | "settings changed" | "references changed" | undefined;
    signature?: {
        name: string;
        settings: Record<string, Json>;
        builtIn?: string | undefined;
        digests?: Record<string, number> | undefined;
        inputs?: {
            name: string;
            kind: "number" | "text" | "audio" | "segments";
            role: "system" | "reference";
        }[] | undefined;
    } | undefined;
};
type BaselineResult = {
    value: number;
    delta: number;
    interval?: [number, number] | undefined;
    by?: string | undefined;
    leftOut?: {
        added: number;
        removed: number;
        edited: number;
    } | undefined;
    explanation?: {
        unit: "word" | "character";
        change: Record<string, number>;
        worse: number;
        better: number;
        worst: {
            id: string;
            tokens?: number | undefined;
            errorsBefore?: number | undefined;
            errorsAfter?: number | undefined;
            valueBefore?: number | undefined;
            valueAfter?: number | undefined;
            texts?: {
                ref?: string | undefined;
                old?: string | undefined;
                new?: string | undefined;
            } | undefined;
            before?: [string | null, string | null][] | undefined;
            after?: [string | null, string | null][] | undefined;
            cut?: [boolean, boolean] | undefined;
        }[];
        confusions: {
            pair: [string | null, string | null];
            after: number;
            before?: number | undefined;
        }[];
        speakers: {
            name: string;
            tokens: number;
            before: number;
            after: number;
        }[];
    } | undefined;
};
export type Explanation = {
    unit: "word" | "character";
    change: Record<string, number>;
    worse: number;
    better: number;
    worst: {
        id: string;
        tokens?: number | undefined;
        errorsBefore?: number | undefined;
        errorsAfter?: number | undefined;
        valueBefore?: number | undefined;
        valueAfter?: number | undefined;
        texts?: {
            ref?: string | undefined;
            old?: string | undefined;
            new?: string | undefined;
        } | undefined;
        before?: [string | null, string | null][] | undefined;
        after?: [string | null, string | null][] | undefined;
        cut?: [boolean, boolean] | undefined;
    }[];
    confusions: {
        pair: [string | null, string | null];
        after: number;
        before?: number | undefined;
    }[];
    speakers: {
        name: string;
        tokens: number;
        before: number;
        after: number;
    }[];
};
export type Check = {
    kind: "limit" | "regression" | "set-up";
    status: "passed" | "failed" | "accepted" | "not checked";
    message: string;
    id?: string | undefined;
    label?: string | undefined;
    testSet?: string | undefined;
    of?: string | undefined;
    worsening?: number | undefined;
    inReason?: boolean | undefined;
};
type Environment = Readonly<Record<string, string | undefined>>;
interface InputErrorOptions extends ErrorOptions {
	/** The message for where transcripts are hidden. Needed whenever the message may quote one. */
	withoutTranscripts?: string;
}
/** Bad input or configuration. The message names the file, the line and the remedy, and is shown without a stack. */
export declare class InputError extends Error {
	name: string;
	withoutTranscripts: string;
	constructor(message: string, options?: InputErrorOptions);
	/** Adds what the thrower could not know: where it happened, or the remedy. */
	amend(before: string, after?: string): this;
}
/** A metric, its binding, a batch or a result breaks the contract. */
export declare class MetricContractError extends InputError {
	name: string;
	constructor(message: string, withoutTranscripts?: string);
}
export interface CommandOptions {
	/** The program and its arguments, in which `{ref}` and the like stand for the inputs' paths. */
	command: readonly (string | number)[];
	/** The names of the inputs, or a kind for each. In a config, those under the entry's `inputs:` by default. */
	inputs?: readonly string[] | Record<string, FieldKind>;
	/** Which inputs are the system's, where that is not just `hyp`, as in `{ pred: "system" }`. */
	roles?: Record<string, Role>;
	/** The names of the outputs, or for each which way is better. */
	outputs: readonly string[] | Record<string, "higher" | "lower">;
	/** In seconds. */
	timeout?: number;
	/** Where the program runs. In a config, the recipe root by default. */
	cwd?: string;
}
/** Runs a program on the input files, and reports the numbers that it prints as JSON. */
export declare class Command extends BaseMetric {
	#private;
	constructor(options: CommandOptions);
	update(): void;
	compute(): Scores;
	call(data: InputPaths, testName: string): Promise<Scores>;
}
declare const CLEANER_NAMES: readonly [
	"whisper_en",
	"whisper_basic",
	"tacotron",
	"jaconv",
	"korean_cleaner",
	"vietnamese",
	"basic"
];
type CleanerName = (typeof CLEANER_NAMES)[number];
type ValueOf<F> = F extends Field<string, infer Kind> ? KindValues[Kind] : never;
type Declared<Class> = Class extends {
	inputs: readonly (infer F extends Field)[];
} ? F : never;
/** One row of a metric's inputs, typed by their declaration: `row({ ref, hyp }: Row<typeof MyMetric>)`. */
export type Row<Class> = {
	[F in Declared<Class> as F["optional"] extends true ? never : F["name"]]: ValueOf<F>;
} & {
	[F in Declared<Class> as F["optional"] extends true ? F["name"] : never]?: ValueOf<F>;
};
declare abstract class TableMetric extends BaseMetric implements RowProtocol {
	#private;
	/** Set this where `measureBatch` depends on nothing but its batch and the options. Subclasses do not inherit it. */
	static runsOnThreads?: boolean;
	/** The time that a byte of input takes, where plain WER's is 1. Threads start when the total repays them. */
	cost: number;
	/** For a built-in metric: its options with their defaults filled in. They are stored as they are. */
	readonly settings: RowProtocol["settings"];
	/** Set by a metric that sends alignments to the sink. */
	readonly alignmentUnit: TokenUnit | undefined;
	/** Whether the keys of keyed columns are class labels, which may be shown where transcripts are hidden. */
	readonly hasPublicKeys: boolean;
	constructor(contract?: Partial<Contract> | Record<string, unknown>);
	rowProtocol(): RowProtocol;
	/** Whether a run may call `measureBatch` directly. A subclass that overrides `update` gets strings there. */
	get readsBytes(): boolean;
	/** The numbers of one row. */
	row(_inputs: object): Totals;
	/** The numbers of a whole batch. Override it in place of `row` to read text as bytes, or to share work among rows. */
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	update(batch: object, context?: UpdateContext | undefined): void;
	/** Adds measured rows to the state. */
	abstract addRows(table: RowTable): void;
	abstract scoring(): Scoring;
	/** The reasons to distrust the scores, from what `measureBatch` gave to `sink.tally`. */
	doubts(_tallies: Readonly<Record<string, number>>, _rowCount: number): Doubt[];
	/** The last lines of the alignment file. */
	alignmentSummary(): string;
	/** Each declared output, rounded to its `places`. */
	protected rounded(scores: Scores): Scores;
}
/** The sums of what a metric's `row` returns: `score({ same, all }: Sums<MyMetric>)`. */
export type Sums<M extends {
	row(inputs: never): unknown;
}> = ReturnType<M["row"]>;
/** A metric that is a sum over rows. Write `row` and `score`, and it gets intervals, gates, slices and shards. */
export declare abstract class RowMetric extends TableMetric {
	#private;
	/** The scores, unrounded, from the sums of the columns. It is also called for slices and resamples of the rows. */
	abstract score(totals: Totals): Scores;
	/** The sums before any row, for a metric whose state must always list its columns. */
	protected initialTotals(): Totals;
	/** The sums of the columns so far. */
	columnTotals(): Totals;
	addRows(table: RowTable): void;
	scoring(): Scoring;
	compute(): Scores;
	reset(): void;
	/** The sums of the columns, beside any states that `addState` registered. */
	state(): State;
	mergeStates(states: readonly State[]): State;
	loadState(state: State): void;
}
declare const SCORINGS: readonly [
	"standard",
	"espnet",
	"sclite"
];
export interface ErrorRateOptions {
	clean_types?: CleanerName | readonly CleanerName[] | null;
	scoring?: (typeof SCORINGS)[number] | null;
}
interface ErrorRateSettings extends Record<string, Json | undefined> {
	clean_types: CleanerName[];
	scoring: (typeof SCORINGS)[number];
}
interface Design {
	/** The built-in class, to tell it from a user's subclass. */
	className: string;
	/** Its outputs. */
	counted: readonly Field[];
	stem: string;
	unit: TokenUnit;
	/** A schema for each of its own options. */
	ownOptions?: object;
	/** Whether it cuts its text with a model, which has to be loaded and does its own Unicode normalisation. */
	usesModel?: boolean;
}
declare abstract class ErrorRate extends RowMetric {
	#private;
	static inputs: readonly Field[];
	readonly settings: ErrorRateSettings;
	readonly alignmentUnit: TokenUnit;
	constructor(options: object | undefined, { className, counted, stem, unit, ownOptions, usesModel }: Design);
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	protected initialTotals(): Totals;
	score(totals: Totals): Scores;
	protected rounded(scores: Scores): Scores;
	/** The pooled counts so far. */
	countsOf(output?: string): Counts;
	doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
	alignmentSummary(): string;
}
export interface CEROptions extends ErrorRateOptions {
	/** Whether spaces count as characters. Results on Chinese and Japanese leave them out. */
	spaces?: boolean | null;
}
/** Character error rate, over code points. */
export declare class CER extends ErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: CEROptions);
}
export interface KeywordWEROptions extends ErrorRateOptions {
	/** The path of one list of words for all utterances, in place of the `keywords` input. */
	keywords_file?: string | null;
}
/** WER split in two: `B_WER` over the words in a list, and `U_WER` over the rest (Le et al., Interspeech 2021). */
export declare class KeywordWER extends ErrorRate {
	#private;
	static inputs: readonly Field[];
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: KeywordWEROptions);
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
}
/** For code-switched speech: each Han or kana character is a token, and other scripts split at spaces. */
export declare class MixedErrorRate extends ErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: ErrorRateOptions);
}
export interface TEROptions extends ErrorRateOptions {
	/** The path of a SentencePiece model. */
	bpemodel: string;
}
/** Token error rate, over SentencePiece pieces. */
export declare class TER extends ErrorRate {
	#private;
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options: TEROptions);
	prepare(): Promise<void>;
}
/** Word error rate. */
export declare class WER extends ErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: ErrorRateOptions);
}
/**
 * A metric whose score is no function of sums, such as an equal error rate. It keeps each row's numbers.
 * Write `row` and `weigh`, and it gets intervals, gates, slices and shards.
 */
export declare abstract class WeightedMetric extends TableMetric {
	#private;
	/**
	 * Prepares rows for scoring, as by sorting them. What it returns is called many times, with a weight for each row:
	 * how often a resample has it, which may be 0. It gives the scores unrounded.
	 */
	abstract weigh(table: RowTable): (weights: Float64Array) => Scores;
	/** The rows so far, in order. */
	allRows(): RowTable;
	addRows(table: RowTable): void;
	scoring(): Scoring;
	compute(): Scores;
	reset(): void;
	/** Its `rows` lists each row's numbers. */
	state(): State;
	mergeStates(states: readonly State[]): State;
	loadState(state: State): void;
}
/** Where a run takes place. The defaults are those of the process. */
export interface HostOptions {
	/** The recipe root, where relative paths start. */
	cwd?: string;
	/** For `oc.env`, and to tell whether this is CI. */
	env?: Environment;
}
export interface InstanceOptions {
	/** Metrics that are built already. They take the place of the config's. */
	metrics?: readonly (BaseMetric | MetricEntry)[];
}
/** Runs the measure stage. A failed gate is `passed: false`; bad input throws an `InputError`. */
export declare function measure({ cwd, env, metrics, ...options }?: Omit<MeasureOptions, "dryRun"> & InstanceOptions & HostOptions): Promise<Report$1>;
/** Scores one pair of SCP or trn files. */
export declare function score(ref: string, hyp: string, { cwd, env, ...options }?: ScoreOptions & HostOptions): Promise<Report$1>;
/** Gates one finished run against another. Each is a folder, a report.json, a metrics.json or `git:REF`. */
export declare function compare(baseline: string, candidate: string, { cwd, env, ...options }?: CompareOptions & HostOptions): Promise<Report$1>;
/** Combines the output folders of shards. */
export declare function merge(folders: readonly string[], { cwd, env, ...options }: MergeOptions & HostOptions): Promise<Report$1>;

export {
	BaselineResult as Comparison,
	Report$1 as Report,
};

export {};
