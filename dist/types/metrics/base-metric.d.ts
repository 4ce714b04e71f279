import { type Contract, type Scores } from "./contract.js";
import type { Field } from "./field.js";
import type { UpdateContext } from "./sink.js";
import { type State, type StateHandle } from "./state.js";
/** The path of an SCP file for each input. */
export type InputPaths = Readonly<Record<string, string>>;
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
    /** Restores the defaults, and drops what an unfinished run had collected. */
    reset(): void;
    state(): State;
    /** Adds sums and joins lists, in order. Changes nothing. */
    mergeStates(states: readonly State[]): State;
    loadState(state: State): void;
    /** Streams the files' rows, joined by id. */
    iterInputs(data: InputPaths): AsyncGenerator<[id: string, row: Record<string, string>]>;
    /** Scores one test set. With `outputDir`, the artifacts go to its subfolder `testName`. */
    call(data: InputPaths, testName: string, outputDir?: string): Promise<Scores>;
}
