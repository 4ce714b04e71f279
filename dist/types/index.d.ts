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
	/** For an output that only adds detail to another, as BLEU's precisions do. */
	secondary?: boolean;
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
	readonly secondary: boolean;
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
declare class ByteWriter {
	bytes: Uint8Array;
	view: DataView;
	length: number;
	constructor(capacity?: number);
	reserve(extra: number): void;
	private grow;
	byte(value: number): void;
	int32(value: number): void;
	copy(source: DataView, start: number, end: number): void;
	text(text: string): void;
	/** A view of what was written, valid until the next write. */
	written(): Uint8Array;
}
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
	/** With `into`, the column is valid until that is written to again. */
	static from(texts: readonly string[] | TextColumn, into?: ByteWriter): TextColumn;
	/** A column whose rows are these texts, and which remembers them. */
	static keeping(texts: readonly string[]): TextColumn;
	at(row: number): string;
	strings(): readonly string[];
	/** Computes something once for all the metrics that read this column. */
	derive<T>(key: unknown, make: (column: TextColumn) => T): T;
	slice(from: number, to: number): TextColumn;
	pick(rows: readonly number[]): TextColumn;
	/** Whether one row sorts before another, by their bytes. */
	precedes(row: number, other: number): boolean;
	/** The bytes of the rows, with one more after each. */
	size(): number;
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
	/** The ids of the batch's rows. */
	readonly ids: readonly string[];
	/** For a plain `BaseMetric`: the hits, substitutions, deletions and insertions of each row in turn. */
	counts(output: string, table: ArrayLike<number>): void;
	/** Adds to a sum that the metric's `doubts` is given. With the rows that it counts, `exampleOf` gives one's id. */
	tally(name: string, amount: number, rows?: readonly number[]): void;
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
	/** Whether its tables split each row's errors by cause: see `causes.ts`. */
	readonly findsCauses?: boolean;
	/** Words to store with the digest of an option's file, where earlier releases read that file otherwise. */
	readingOf?(option: string, path: string): string | undefined;
	/** Refuses a batch that is past a limit, before any metric has spent time on it. */
	checkBatch?(batch: ByteBatch): void;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	addRows(table: RowTable): void;
	/** For a metric that keeps its rows, so that they need no second copy. */
	allRows?(): RowTable;
	scoring(): Scoring;
	doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
	alignmentSummary(): string;
}
interface OneSided {
	onlyInRef: "empty";
	onlyInHyp: "skip" | "fail";
}
/** A metric's states by name: sums, lists that are joined, and sums by key. */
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
	addState(name: string, initial: Record<string, number>, reduce: "sum"): StateHandle<Record<string, number>>;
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
    partial?: boolean | undefined;
    dryRun?: boolean | undefined;
    threads?: number | undefined;
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    outputDir?: string | undefined;
    noAlignments?: boolean | undefined;
    by?: string[] | undefined;
    metadata?: string | undefined;
    rows?: string | undefined;
    revision?: string | undefined;
    max?: string[] | undefined;
    min?: string[] | undefined;
    maxRegression?: string[] | undefined;
    maxDrift?: string[] | undefined;
    confidence?: number | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    baseline?: string | undefined;
    metrics?: string[] | undefined;
    cleanTypes?: string[] | undefined;
    scoring?: string | undefined;
    bpemodel?: string | undefined;
    set?: string[] | undefined;
    inputFormat?: string | undefined;
    refColumn?: string | undefined;
    hypColumn?: string | undefined;
    idColumn?: string | undefined;
    missing?: "fail" | "empty" | "skip" | undefined;
    ref?: string | undefined;
    hyp?: string | undefined;
    expDir?: string | undefined;
    inferenceDir?: string | undefined;
    trainingConfig?: string | undefined;
    inferenceConfig?: string | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
    stages?: ("all" | "measure")[] | undefined;
};
export type ScoreOptions = {
    threads?: number | undefined;
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    outputDir?: string | undefined;
    noAlignments?: boolean | undefined;
    by?: string[] | undefined;
    metadata?: string | undefined;
    rows?: string | undefined;
    revision?: string | undefined;
    max?: string[] | undefined;
    min?: string[] | undefined;
    maxRegression?: string[] | undefined;
    maxDrift?: string[] | undefined;
    confidence?: number | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    baseline?: string | undefined;
    metricsConfig?: string | undefined;
    metrics?: string[] | undefined;
    cleanTypes?: string[] | undefined;
    scoring?: string | undefined;
    bpemodel?: string | undefined;
    set?: string[] | undefined;
    inputFormat?: string | undefined;
    refColumn?: string | undefined;
    hypColumn?: string | undefined;
    idColumn?: string | undefined;
    missing?: "fail" | "empty" | "skip" | undefined;
};
export type CompareOptions = {
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    by?: string[] | undefined;
    metadata?: string | undefined;
    rows?: string | undefined;
    max?: string[] | undefined;
    min?: string[] | undefined;
    maxRegression?: string[] | undefined;
    maxDrift?: string[] | undefined;
    confidence?: number | undefined;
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
    by?: string[] | undefined;
    metadata?: string | undefined;
    rows?: string | undefined;
    revision?: string | undefined;
    max?: string[] | undefined;
    min?: string[] | undefined;
    maxRegression?: string[] | undefined;
    maxDrift?: string[] | undefined;
    confidence?: number | undefined;
    ifNoBaseline?: "fail" | "warn" | undefined;
    accept?: boolean | undefined;
    baseline?: string | undefined;
    metrics?: string[] | undefined;
    cleanTypes?: string[] | undefined;
    scoring?: string | undefined;
    bpemodel?: string | undefined;
    set?: string[] | undefined;
    missing?: "fail" | "empty" | "skip" | undefined;
    trainingConfig?: string | undefined;
    inferenceConfig?: string | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
    shards?: number | undefined;
};
export type TableOptions = {
    names?: string[] | undefined;
    outputs?: string[] | undefined;
    testSets?: string[] | undefined;
    reruns?: boolean | undefined;
    format?: "json" | "text" | "csv" | "markdown" | "latex" | undefined;
    json?: boolean | undefined;
    html?: boolean | undefined;
    transcripts?: "auto" | "show" | "hide" | undefined;
    metrics?: string[] | undefined;
    cleanTypes?: string[] | undefined;
    scoring?: string | undefined;
    bpemodel?: string | undefined;
    set?: string[] | undefined;
    ref?: string | undefined;
    hyp?: string | undefined;
    inputFormat?: string | undefined;
    refColumn?: string | undefined;
    hypColumn?: string | undefined;
    idColumn?: string | undefined;
    missing?: "fail" | "empty" | "skip" | undefined;
    metricsConfig?: string | undefined;
    noConfig?: boolean | undefined;
};
type Caveat = "untested" | "unchecked" | "too good";
interface TableCell {
	/** As gates name it. */
	output: string;
	value: number;
	/** The 95% interval. Null without numbers for 20 utterances. */
	interval: [
		low: number,
		high: number
	] | null;
	best: boolean;
	/** True for the best too. Null where the value is not ranked, or cannot be tested against the best. */
	tiedWithBest: boolean | null;
	/** The names of all the systems that the paired test cannot tell from this one. */
	tiedWith: string[];
	caveat?: Caveat;
}
interface TableResult extends TableCell {
	testSet: string;
}
interface TableSystem {
	name: string;
	/** Where it was read from. */
	source: string;
	results: TableResult[];
	/** For each output that has a mean. */
	means: TableCell[];
}
interface TableTestSet {
	name: string;
	/** Absent where that is not known. */
	utterances?: number;
	/** What intervals and tests resample: `speaker` or `utterance`. */
	by?: string;
}
interface TableOutput {
	name: string;
	higherIsBetter?: boolean;
	/** The decimal places that its values are written with. */
	places: number;
	testSets: TableTestSet[];
	/** The test sets in the mean: those that every system has. None if they are fewer than two. */
	meanOf: string[];
}
interface Rerun {
	output: string;
	testSet: string;
	mean: number;
	deviation: number;
	maxRegression: number;
}
export interface SystemTable {
	/** The best first, by the first output. Reruns stay in the order given. */
	systems: TableSystem[];
	outputs: TableOutput[];
	/** The metrics config that was read, if one was. */
	config?: string;
	/** With `--reruns`. `falseAlarms` is how often each gate fails a model that has not changed. */
	reruns?: {
		results: Rerun[];
		falseAlarms: number;
	};
	warnings: string[];
}
type Report$1 = {
    format: 1;
    passed: boolean;
    verdict: "passed" | "accepted" | "failed" | "not checked" | "not gated";
    reason: string;
    transcripts: "shown" | "hidden";
    results: {
        metric: string;
        output: string;
        label: string;
        testSet: string;
        value: number;
        utterances: number;
        signature?: {
            name: string;
            settings: Record<string, Json>;
            builtIn?: string | undefined;
            digests?: Record<string, number> | undefined;
            inputs?: {
                name: string;
                kind: "number" | "segments" | "text" | "audio";
                role: "system" | "reference";
            }[] | undefined;
        } | undefined;
        causes?: Record<string, {
            errors: number;
            points: number;
            utterances: number;
            examples: string[];
            remedy?: {
                cleaner: string;
                language?: string | undefined;
            } | undefined;
        }> | undefined;
        slices?: Record<string, {
            name: string;
            utterances: number;
            value?: number | undefined;
            tokens?: number | undefined;
            errors?: number | undefined;
            interval?: [number, number] | undefined;
            intervalBy?: string | undefined;
            baseline?: {
                value: number;
                delta: number;
                interval?: [number, number] | undefined;
                by?: string | undefined;
            } | undefined;
        }[]> | undefined;
        slicesLeftOut?: Record<string, number> | undefined;
        breakdown?: {
            unit: "character" | "word";
            faulty: number;
            worst: {
                id: string;
                tokens?: number | undefined;
                errors?: number | undefined;
                value?: number | undefined;
                alignment?: [string | null, string | null][] | undefined;
                cut?: [boolean, boolean] | undefined;
                texts?: {
                    ref?: string | undefined;
                    hyp?: string | undefined;
                } | undefined;
                pairs?: {
                    ref: string | null;
                    hyp: string | null;
                    errors?: number | undefined;
                    size?: number | undefined;
                    shared?: number | undefined;
                }[] | undefined;
            }[];
            confusions: {
                pair: [string | null, string | null];
                count: number;
            }[];
            dueTo?: {
                name: string;
                errors: number;
                share: number;
            }[] | undefined;
            remark?: string | undefined;
        } | undefined;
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
                unit: "character" | "word";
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
            causes?: Record<string, {
                errors: number;
                points: number;
                utterances: number;
                examples: string[];
                remedy?: {
                    cleaner: string;
                    language?: string | undefined;
                } | undefined;
            }> | undefined;
        } | undefined;
        uncompared?: "new" | "settings changed" | "references changed" | undefined;
        history?: {
            value: number;
            revision?: string | undefined;
            interval?: [number, number] | undefined;
            accepted?: boolean | undefined;
        }[] | undefined;
        best?: {
            value: number;
            delta: number;
            of?: string | undefined;
            revision?: string | undefined;
        }[] | undefined;
    }[];
    checks: {
        kind: "limit" | "regression" | "set-up";
        status: "passed" | "accepted" | "failed" | "not checked";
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
    revision?: string | undefined;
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
        max_drift?: number | `${number}%` | undefined;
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
    signature?: {
        name: string;
        settings: Record<string, Json>;
        builtIn?: string | undefined;
        digests?: Record<string, number> | undefined;
        inputs?: {
            name: string;
            kind: "number" | "segments" | "text" | "audio";
            role: "system" | "reference";
        }[] | undefined;
    } | undefined;
    causes?: Record<string, {
        errors: number;
        points: number;
        utterances: number;
        examples: string[];
        remedy?: {
            cleaner: string;
            language?: string | undefined;
        } | undefined;
    }> | undefined;
    slices?: Record<string, {
        name: string;
        utterances: number;
        value?: number | undefined;
        tokens?: number | undefined;
        errors?: number | undefined;
        interval?: [number, number] | undefined;
        intervalBy?: string | undefined;
        baseline?: {
            value: number;
            delta: number;
            interval?: [number, number] | undefined;
            by?: string | undefined;
        } | undefined;
    }[]> | undefined;
    slicesLeftOut?: Record<string, number> | undefined;
    breakdown?: {
        unit: "character" | "word";
        faulty: number;
        worst: {
            id: string;
            tokens?: number | undefined;
            errors?: number | undefined;
            value?: number | undefined;
            alignment?: [string | null, string | null][] | undefined;
            cut?: [boolean, boolean] | undefined;
            texts?: {
                ref?: string | undefined;
                hyp?: string | undefined;
            } | undefined;
            pairs?: {
                ref: string | null;
                hyp: string | null;
                errors?: number | undefined;
                size?: number | undefined;
                shared?: number | undefined;
            }[] | undefined;
        }[];
        confusions: {
            pair: [string | null, string | null];
            count: number;
        }[];
        dueTo?: {
            name: string;
            errors: number;
            share: number;
        }[] | undefined;
        remark?: string | undefined;
    } | undefined;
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
            unit: "character" | "word";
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
        causes?: Record<string, {
            errors: number;
            points: number;
            utterances: number;
            examples: string[];
            remedy?: {
                cleaner: string;
                language?: string | undefined;
            } | undefined;
        }> | undefined;
    } | undefined;
    uncompared?: "new" | "settings changed" | "references changed" | undefined;
    history?: {
        value: number;
        revision?: string | undefined;
        interval?: [number, number] | undefined;
        accepted?: boolean | undefined;
    }[] | undefined;
    best?: {
        value: number;
        delta: number;
        of?: string | undefined;
        revision?: string | undefined;
    }[] | undefined;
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
        unit: "character" | "word";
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
    causes?: Record<string, {
        errors: number;
        points: number;
        utterances: number;
        examples: string[];
        remedy?: {
            cleaner: string;
            language?: string | undefined;
        } | undefined;
    }> | undefined;
};
export type Explanation = {
    unit: "character" | "word";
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
    status: "passed" | "accepted" | "failed" | "not checked";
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
	"basic",
	"basic_ar",
	"basic_fa",
	"basic_th",
	"basic_tr",
	"basic_uz",
	"basic_zh",
	"tags"
];
type CleanerName = (typeof CLEANER_NAMES)[number];
type CleanType = CleanerName | `${string}.yaml` | `${string}.yml`;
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
	/** Names of cleaners and paths of rules files, applied in order. */
	clean_types?: CleanType | readonly CleanType[] | null;
	scoring?: (typeof SCORINGS)[number] | null;
}
interface ErrorRateSettings extends Record<string, Json | undefined> {
	clean_types: CleanType[];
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
	/** Whether a run splits its errors by cause. For a metric of words that has no keyed columns of its own. */
	findsCauses?: boolean;
}
declare abstract class ErrorRate extends RowMetric {
	#private;
	static inputs: readonly Field[];
	readonly settings: ErrorRateSettings;
	readonly alignmentUnit: TokenUnit;
	readonly hasPublicKeys: boolean;
	constructor(options: object | undefined, design: Design);
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	/** Causes are kept with the rows. The state stays the counts. */
	addRows(table: RowTable): void;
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
	/** The path of one list of words and phrases for all utterances, in place of the `keywords` input. */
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
type Side = "ref" | "hyp";
declare abstract class LabelMetric extends RowMetric {
	static inputs: readonly Field[];
	readonly alignmentUnit: TokenUnit;
	/** Throws a `RowError` for a label that the metric cannot take. */
	protected checkLabel(_label: string, _side: Side, _row: number): void;
	row({ ref, hyp }: Record<Side, string>): Totals;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	/** ESPnet counts such rows as right, but in a table they are more likely its totals or its units. */
	doubts(tallies: Readonly<Record<string, number>>): Doubt[];
}
declare abstract class PerClassMetric extends LabelMetric {
	#private;
	readonly hasPublicKeys = true;
	protected checkLabel(label: string, side: Side, row: number): void;
	row({ ref, hyp }: Record<Side, string>): Totals;
	reset(): void;
}
/** Weighted accuracy: the share of rows whose two sides are equal. */
export declare class WA extends LabelMetric {
	static outputs: readonly Field[];
	readonly settings: {};
	constructor(options?: object);
	score(totals: Totals): Scores;
}
export interface ClassListOptions {
	/** The path of a file with one class a line, and `<unk>` last. */
	token_list?: string | null;
}
declare abstract class SingleLabelMetric extends PerClassMetric {
	#private;
	readonly settings: {
		token_list?: string;
	};
	constructor(options?: ClassListOptions);
	prepare(): Promise<void>;
	protected checkLabel(label: string, side: Side, row: number): void;
}
/** Unweighted accuracy: the mean of the classes' recalls. */
export declare class UA extends SingleLabelMetric {
	static outputs: readonly Field[];
	score(totals: Totals): Scores;
}
export declare class MacroF1 extends SingleLabelMetric {
	static outputs: readonly Field[];
	score(totals: Totals): Scores;
}
interface LabelBatch {
	ref: readonly string[];
	hyp: readonly string[];
}
export interface IntentAccuracyOptions {
	write_errors?: boolean | null;
	/** Whether `intent_errors` names rows by their ids, as ESPnet's older class does, and not by their numbers. */
	older_outputs?: boolean | null;
}
/** The share of rows whose intents are equal. */
export declare class IntentAccuracy extends LabelMetric {
	#private;
	static outputs: readonly Field[];
	readonly settings: Record<keyof IntentAccuracyOptions, boolean>;
	readonly hasPublicKeys = true;
	constructor(options?: IntentAccuracyOptions);
	protected checkLabel(label: string, side: Side, row: number): void;
	update(batch: LabelBatch, context?: UpdateContext): void;
	score(totals: Totals): Scores;
	mergeStates(states: readonly State[]): State;
	writeArtifacts(testDir: string): void;
}
export interface LanguageIdOptions {
	/** Whether the outputs and artifacts are those of ESPnet's older classes, such as `Macro F1`. */
	older_outputs?: boolean | null;
}
/** Accuracy over rows, and over languages. */
export declare class Accuracy extends PerClassMetric {
	static outputs: readonly Field[];
	readonly settings: {
		older_outputs: boolean;
	};
	constructor(options?: LanguageIdOptions);
	score(totals: Totals): Scores;
}
/** Precision, recall and F1, each as a mean over languages. */
export declare class ClassificationReport extends PerClassMetric {
	#private;
	static outputs: readonly Field[];
	readonly settings: {
		older_outputs: boolean;
	};
	constructor(options?: LanguageIdOptions);
	update(batch: LabelBatch, context?: UpdateContext): void;
	score(totals: Totals): Scores;
	writeArtifacts(testDir: string): void;
}
interface CleanerOptions {
	clean_types?: CleanType | readonly CleanType[] | null;
}
declare abstract class SessionMetric extends RowMetric {
	static inputs: readonly Field[];
	/** A row may be hours of speech. */
	chunkSize: number;
	/** Threads take a long row to cost more for each byte, far more than a recording does. */
	cost: number;
	/** Set where the rules have their own way with such a recording, in place of refusing it. */
	readonly oneSided: OneSided | undefined;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	score(totals: Totals): Scores;
}
export interface TcpOptions extends CleanerOptions {
	/** How many seconds a hypothesis word may lie before or after its reference word. The default is 5. */
	collar?: number | null;
}
declare abstract class PairedErrorRate extends SessionMetric {
	#private;
	readonly settings: {
		clean_types: string[];
		collar?: number;
	};
	constructor(options: object | undefined, unit: TokenUnit, isTimed: boolean);
	prepare(): Promise<void>;
	doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
}
/** Word errors under the best pairing of each recording's speakers. */
export declare class CpWER extends PairedErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: CleanerOptions);
}
/** cpWER in which only words that are near in time can match. */
export declare class TcpWER extends PairedErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: TcpOptions);
}
/** cpWER on code points, without the spaces. */
export declare class CpCER extends PairedErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: CleanerOptions);
}
/** tcpWER on code points, without the spaces. */
export declare class TcpCER extends PairedErrorRate {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	constructor(options?: TcpOptions);
}
interface Markup {
	/** sclite's -D. */
	optional_words: boolean;
	/** sclite's -F. */
	fragments: boolean;
}
export interface CtmWEROptions extends CleanerOptions {
	scoring?: "sclite" | null;
	/** sclite's -D: a word in parentheses is right whether or not it is there. */
	optional_words?: boolean | null;
	/** sclite's -F: `th-` matches any word that starts so, and `-ing` any that ends so. */
	fragments?: boolean | null;
}
/** The WER of time-marked words against reference segments, as NIST's sclite scores a CTM against an STM. */
export declare class CtmWER extends SessionMetric {
	#private;
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: Pick<Markup, keyof Markup> & {
		clean_types: string[];
		scoring: string;
	};
	readonly oneSided: OneSided;
	foldsIds: boolean;
	constructor(options?: CtmWEROptions);
	prepare(): Promise<void>;
	doubts(tallies: Readonly<Record<string, number>>): Doubt[];
}
interface Stretch {
	start: number;
	end: number;
}
interface Scope {
	/** They may overlap. */
	regions: readonly Stretch[];
	/** Neither scored nor used to pair speakers. */
	excluded?: readonly Stretch[];
	/** Not scored, like the collars. */
	unscored?: readonly Stretch[];
	/** Seconds on each side of every start and end of a reference turn. */
	collar: number;
	skipsOverlap: boolean;
	/** md-eval pairs speakers on the unscored time too, and counts a speaker once where their turns overlap. */
	rules: "pyannote" | "md-eval";
}
export interface DEROptions {
	scoring?: Scope["rules"] | null;
	/** The seconds on each side of a reference boundary that are not scored. pyannote's own `collar` is twice this. */
	collar?: number | null;
	/** The path of a UEM file, which lists the parts of each recording that are scored. */
	uem?: string | null;
	/** Whether to leave out the time in which reference turns overlap. */
	skip_overlap?: boolean | null;
}
/** Diarization error rate: missed, false and confused speaker time over the reference's, by pyannote's or md-eval's rules. */
export declare class DER extends SessionMetric {
	#private;
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: {
		scoring: Scope["rules"];
		collar: number;
		uem?: string;
		skip_overlap: boolean;
	};
	readonly oneSided: OneSided | undefined;
	constructor(options?: DEROptions);
	prepare(): Promise<void>;
	doubts(tallies: Readonly<Record<string, number>>): Doubt[];
}
interface UtteranceGroupOptions extends CleanerOptions {
	/** What the model writes between two speakers, such as `????`. */
	speaker_change_symbol: string;
}
declare abstract class GroupMetric extends RowMetric {
	#private;
	static inputs: readonly Field[];
	readonly settings: {
		speaker_change_symbol: string;
		clean_types: string[];
		collar?: number;
	};
	/** The keys of columns are numbers of speakers. */
	readonly hasPublicKeys: boolean;
	constructor(options: UtteranceGroupOptions, ownOptions?: object);
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	score(totals: Totals): Scores;
}
/** cpWER within each utterance group, whose blocks are its speakers. */
export declare class UtteranceGroupCpWER extends GroupMetric {
	#private;
	static outputs: readonly Field[];
	artifactStem: string;
	constructor(options: UtteranceGroupOptions);
	reset(): void;
	loadState(state: State): void;
	writeArtifacts(testDir: string): void;
}
interface UtteranceGroupDEROptions extends UtteranceGroupOptions {
	/** The seconds on each side of a reference boundary that are not scored. The default is 0.25. */
	collar?: number | null;
}
/** DER within each utterance group, from its timestamps, by pyannote's rules from 0 to the reference's end. */
export declare class UtteranceGroupDER extends GroupMetric {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	artifactStem: string;
	constructor(options: UtteranceGroupDEROptions);
	doubts({ untimedGroups }: Readonly<Record<string, number>>): Doubt[];
	writeArtifacts(testDir: string): void;
}
/** The share of utterance groups whose hypothesis has as many speakers as the reference. */
export declare class UtteranceGroupSpeakerCountAccuracy extends GroupMetric {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	artifactStem: string;
	constructor(options: UtteranceGroupOptions);
	score(totals: Totals): Scores;
	writeArtifacts(testDir: string): void;
}
/** WER within each utterance group, whoever spoke: the reference's blocks in time order, the hypothesis as written. */
export declare class UtteranceGroupWER extends GroupMetric {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	artifactStem: string;
	constructor(options: UtteranceGroupOptions);
}
export interface SegmentWEROptions extends CleanerOptions {
	scoring?: "standard" | null;
}
/** Plain WER of two lists of segments: each channel's words in time order, whoever spoke them. */
export declare class SegmentWER extends SessionMetric {
	#private;
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: {
		clean_types: string[];
		scoring: string;
	};
	constructor(options?: SegmentWEROptions);
	prepare(): Promise<void>;
	doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[];
}
export interface TextOptions {
	/** Rewrites both sides first. `await cleaner(["basic"])` gives such a function. */
	clean?: (text: string) => string;
	scoring?: (typeof SCORINGS)[number];
}
export interface CharacterRateOptions extends TextOptions {
	/** Whether spaces count as characters. The default is true. */
	spaces?: boolean;
}
/** One column of an alignment. The side that has no word there is null. */
export interface AlignmentStep {
	op: "hit" | "substitution" | "deletion" | "insertion";
	ref: string | null;
	hyp: string | null;
}
/** The word error rate of a pair of texts, or pooled over two lists of them, as an unrounded percentage. */
export declare const wer: (ref: string | readonly string[], hyp: string | readonly string[], options?: TextOptions) => number;
/** The character error rate of a pair of texts, or pooled over two lists of them, as an unrounded percentage. */
export declare const cer: (ref: string | readonly string[], hyp: string | readonly string[], options?: CharacterRateOptions) => number;
/** The alignment of words that `wer` counts, in reading order. */
export declare function align(ref: string, hyp: string, options?: TextOptions): AlignmentStep[];
/** Loads cleaners and rules files, as `clean_types` names them, into one function. */
export declare function cleaner(names: CleanType | readonly CleanType[]): Promise<(text: string) => string>;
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
declare class Curve {
	readonly positives: Float64Array;
	readonly negatives: Float64Array;
	/** The index of the last point. Point 0 has none of the rows. */
	last: number;
	constructor(size: number);
	/** For a part of a ranking, it starts from the weights above that part. */
	trace(ranks: Uint32Array, weights: Float64Array, positivesAbove?: number, negativesAbove?: number): this;
	get allPositives(): number;
	get allNegatives(): number;
}
export interface ClassScoreOptions {
	/** The path of a file with the classes in the order of their scores, one a line, and `<unk>` last. */
	token_list: string;
}
declare abstract class ClassScoreMetric extends WeightedMetric {
	#private;
	static inputs: readonly Field[];
	readonly settings: {
		token_list: string;
	};
	readonly hasPublicKeys = true;
	constructor(options: ClassScoreOptions);
	/** One class's fraction, from its curve down to its last member and the weight of all rows. NaN leaves it out. */
	protected abstract ofClass(curve: Curve, total: number): number;
	/** Why no class has one. */
	protected abstract readonly lack: string;
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch): RowTable;
	weigh(table: RowTable): (weights: Float64Array) => Scores;
}
/** Mean average precision, with no interpolation. */
export declare class MAP extends ClassScoreMetric {
	static outputs: readonly Field[];
	protected readonly lack = "no line has a label, so mAP has no value. Write each as `<id> <label> ...`.";
	protected ofClass({ positives, negatives, last, allPositives }: Curve): number;
}
/** The mean area under the ROC curve. A tie counts as half. */
export declare class AUC extends ClassScoreMetric {
	static outputs: readonly Field[];
	protected readonly lack = "every line has the same labels, but AUC needs a class that only some of them have.";
	protected ofClass({ positives, negatives, last, allPositives }: Curve, total: number): number;
}
declare abstract class TrialMetric extends WeightedMetric {
	static inputs: readonly Field[];
	measureBatch(batch: ByteBatch): RowTable;
	compute(): Scores;
}
/** The equal error rate, in percent. */
export declare class EER extends TrialMetric {
	static outputs: readonly Field[];
	readonly settings: {};
	constructor(options?: object);
	weigh(table: RowTable): (weights: Float64Array) => Scores;
	writeArtifacts(testDir: string): void;
}
export interface MinDCFOptions {
	/** The prior probability of a target trial. */
	p_target?: number | null;
	/** The costs of a miss and of a false accept. */
	c_miss?: number | null;
	c_fa?: number | null;
}
/** The least normalised detection cost. As in ESPnet, trials with equal scores are rejected one by one, in the file's order. */
export declare class MinDCF extends TrialMetric {
	#private;
	static outputs: readonly Field[];
	readonly settings: Record<keyof MinDCFOptions, number>;
	constructor(options?: MinDCFOptions);
	weigh(table: RowTable): (weights: Float64Array) => Scores;
	/** A system that gives every trial one score costs 0 if the file has its targets last. */
	doubts(): Doubt[];
}
/** The inverse real-time factor: the total duration of the audio over the total time that it took. */
export declare class RTFx extends RowMetric {
	static inputs: readonly Field[];
	static outputs: readonly Field[];
	readonly settings: {};
	constructor(options?: object);
	measureBatch(batch: ByteBatch): RowTable;
	score(totals: Totals): Scores;
}
export interface TagOptions {
	/** The tags, or the path of a file that has them with whitespace between. */
	nlsyms?: string | readonly string[] | null;
	remove_tags?: boolean | null;
	ref_cleaner?: CleanerName | readonly CleanerName[] | null;
	hyp_cleaner?: CleanerName | readonly CleanerName[] | null;
}
type RateClass<Options> = new (options: Options) => ErrorRate;
declare const TaggedWER_base: RateClass<ErrorRateOptions & TagOptions>;
export declare class TaggedWER extends TaggedWER_base {
	static runsOnThreads: boolean;
}
declare const TaggedCER_base: RateClass<CEROptions & TagOptions>;
export declare class TaggedCER extends TaggedCER_base {
	static runsOnThreads: boolean;
}
declare const TaggedTER_base: RateClass<TEROptions & TagOptions>;
export declare class TaggedTER extends TaggedTER_base {
	static runsOnThreads: boolean;
}
type Tallies = Record<string, number>;
/** The least id, by its bytes, among the rows that a tally counted. */
export declare function exampleOf(tallies: Readonly<Tallies>, name: string): string | undefined;
interface Sentences {
	ref: readonly string[];
	hyp: readonly string[];
}
export interface TranslationOptions {
	clean_types?: CleanerName | readonly CleanerName[] | null;
}
declare abstract class TranslationMetric extends RowMetric {
	#private;
	static inputs: readonly Field[];
	abstract readonly settings: {
		clean_types: CleanerName[];
	};
	/** Well under the true cost, since a thread spends its first sentences compiling the kernels. */
	cost: number;
	protected abstract count(sentences: Sentences): RowTable;
	/** What to do about text without spaces, if these options would take its sentences for words. */
	protected abstract adviceOnUnspaced(): string | undefined;
	prepare(): Promise<void>;
	measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable;
	doubts({ filledReferences, unspacedReferences }: Readonly<Record<string, number>>): Doubt[];
}
export interface BLEUOptions extends TranslationOptions {
	tokenize?: "13a" | "zh" | "char" | "intl" | "none" | null;
	/** Whether every output is given a second time, with `_lc` after its name. Only BLEU is then lower-cased. */
	also_lowercase?: boolean | null;
	/** Whether those outputs leave punctuation out. */
	lc_remove_punctuation?: boolean | null;
	chrf?: boolean | null;
	ter?: boolean | null;
}
type Settings = {
    clean_types: ("basic" | "whisper_en" | "whisper_basic" | "tacotron" | "jaconv" | "korean_cleaner" | "vietnamese" | "basic_ar" | "basic_fa" | "basic_th" | "basic_tr" | "basic_uz" | "basic_zh" | "tags")[];
    tokenize: "none" | "13a" | "zh" | "char" | "intl";
    also_lowercase: boolean;
    lc_remove_punctuation: boolean;
    chrf: boolean;
    ter: boolean;
};
/** ESPnet's class for translation: sacrebleu's BLEU, chrF and translation edit rate. */
export declare class BLEU extends TranslationMetric {
	#private;
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: Settings;
	constructor(options?: BLEUOptions);
	protected count(sentences: Sentences): RowTable;
	protected adviceOnUnspaced(): string | undefined;
	score(totals: Totals): Scores;
	writeArtifacts(testDir: string): void;
}
/** The F-score of character n-grams up to six long, with recall weighing twice as much as precision (Popović, 2015). */
export declare class ChrF extends TranslationMetric {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: TranslationMetric["settings"];
	constructor(options?: TranslationOptions);
	protected count(sentences: Sentences): RowTable;
	protected adviceOnUnspaced(): undefined;
	score(totals: Totals): Scores;
}
/** sacrebleu's TER. Its output has a name of its own, since `TER` is also the token error rate. */
export declare class TranslationEditRate extends TranslationMetric {
	static outputs: readonly Field[];
	static runsOnThreads: boolean;
	readonly settings: TranslationMetric["settings"];
	constructor(options?: TranslationOptions);
	protected count(sentences: Sentences): RowTable;
	protected adviceOnUnspaced(): string;
	score(totals: Totals): Scores;
}
/** Where a run takes place. The defaults are those of the process. */
export interface HostOptions {
	/** The recipe root, where relative paths start. */
	cwd?: string;
	/** For `oc.env`, and to tell whether this is CI. */
	env?: Environment;
}
export interface InstanceOptions {
	/** Names, as in `--metrics`, or metrics that are built already. Those take the place of the config's. */
	metrics?: readonly string[] | readonly (BaseMetric | MetricEntry)[];
}
/** Runs the measure stage. A failed gate is `passed: false`; bad input throws an `InputError`. */
export declare function measure({ cwd, env, metrics, ...options }?: Omit<MeasureOptions, "dryRun" | "metrics"> & InstanceOptions & HostOptions): Promise<Report$1>;
/** Scores two files or two folders, or one table that has both sides. */
export declare function score(table: string, options?: ScoreOptions & HostOptions): Promise<Report$1>;
export declare function score(ref: string, hyp: string, options?: ScoreOptions & HostOptions): Promise<Report$1>;
/** Gates one finished run against another. Each is a folder, a report.json, a metrics.json or `git:REF`. */
export declare function compare(baseline: string, candidate: string, { cwd, env, ...options }?: CompareOptions & HostOptions): Promise<Report$1>;
/** Sets finished runs side by side. Each is anything that a baseline can be. */
export declare function table(runs: readonly string[], { cwd, env, ...options }?: Omit<TableOptions, "format" | "json"> & HostOptions): Promise<SystemTable>;
/** Combines the output folders of shards. */
export declare function merge(folders: readonly string[], { cwd, env, ...options }: MergeOptions & HostOptions): Promise<Report$1>;

export {
	BaselineResult as Comparison,
	Report$1 as Report,
};

export {};
