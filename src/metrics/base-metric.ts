import { type Contract, checkBatch, checkDeclaration, type Scores } from "./contract.js";
import { contractError } from "./errors.js";
import type { Field } from "./field.js";
import type { InputPaths, RowProtocol } from "./metric.js";
import { callMetric, iterateRows } from "./runner.js";
import type { UpdateContext } from "./sink.js";
import { type Reduction, type State, type StateHandle, StateSet } from "./state.js";

/** Whether it is a promise is all that is known of an async method, however that was defined. */
function refusePromise(name: string, returned: unknown): void {
  if (typeof (returned as PromiseLike<unknown> | undefined)?.then !== "function") return;
  Promise.resolve(returned).catch(() => {});
  throw contractError(`${name}.update cannot be async. Load what it needs in prepare().`);
}

/** What every metric extends. Declare `inputs` and `outputs`, register state, and write `update` and `compute`. */
export abstract class BaseMetric {
  static inputs?: readonly Field[];
  static outputs?: readonly Field[];

  readonly inputs: readonly Field[];
  readonly outputs: readonly Field[];
  /** The most rows in one `update`. */
  chunkSize = 1000;
  /** How the names of this entry's artifacts should start. */
  artifactStem: string;
  /** Whether ids match in any ASCII case. */
  foldsIds = false;
  readonly #states: StateSet;
  #lastCall: Promise<unknown> = Promise.resolve();
  #context: UpdateContext | undefined;

  /** A contract that depends on options is passed here, in place of the static one. */
  constructor(contract: Partial<Contract> | Record<string, unknown> = {}) {
    const { name, inputs, outputs } = new.target;
    const passed: Partial<Contract> = contract ?? {};
    const declared = checkDeclaration(name, { inputs: passed.inputs ?? inputs, outputs: passed.outputs ?? outputs });
    this.inputs = declared.inputs;
    this.outputs = declared.outputs;
    this.artifactStem = name.toLowerCase();
    this.#states = new StateSet(name);
    this.#guardUpdate(name);
  }

  /** Checks every batch on its way to the subclass, whoever sends it. */
  #guardUpdate(name: string): void {
    const { update } = this;
    if (typeof update !== "function") return;
    this.update = (batch: object, context?: UpdateContext): void => {
      checkBatch(name, this.inputs, batch as Record<string, unknown>);
      refusePromise(name, update.call(this, batch, context ?? this.#context));
    };
  }

  /** How a run calls `update`. A subclass that calls `super.update` need not pass the context on. */
  feedBatch(batch: object, context: UpdateContext): void {
    this.#context = context;
    try {
      refusePromise(this.constructor.name, this.update(batch, context));
    } finally {
      this.#context = undefined;
    }
  }

  /** The context of the batch that a run is feeding, if it is. */
  protected currentContext(): UpdateContext | undefined {
    return this.#context;
  }

  /** Defined for a metric that gives numbers for each row. */
  rowProtocol(): RowProtocol | undefined {
    return undefined;
  }

  /** Adds one batch to the state. */
  abstract update(batch: object, context?: UpdateContext): void;

  /** The scores, from the state alone. */
  abstract compute(): Scores;

  /** Loads models and the like. */
  async prepare(): Promise<void> {}

  /** Writes the metric's own files, after `compute`. The folder exists. */
  writeArtifacts(_testDir: string): void | Promise<void> {}

  addState(name: string, initial: number, reduce: "sum"): StateHandle<number>;
  addState(name: string, initial: Record<string, number>, reduce: "sum"): StateHandle<Record<string, number>>;
  addState<T>(name: string, initial: T[], reduce: "cat"): StateHandle<T[]>;
  addState(name: string, initial: State[string], reduce: Reduction): StateHandle<State[string]> {
    return this.#states.add(name, initial, reduce);
  }

  /** Restores the states' initial values. */
  reset(): void {
    this.#states.reset();
  }

  state(): State {
    return this.#states.snapshot();
  }

  /** Adds sums and joins lists, in order. Changes nothing. */
  mergeStates(states: readonly State[]): State {
    return this.#states.merge(states);
  }

  loadState(state: State): void {
    this.#states.load(state);
  }

  /** Streams the files' rows, joined by id. */
  iterInputs(data: InputPaths): AsyncGenerator<[id: string, row: Record<string, string>]> {
    return iterateRows(data, this.foldsIds);
  }

  /** Scores one test set. With `outputDir`, the artifacts go to its subfolder `testName`. */
  call(data: InputPaths, testName: string, outputDir?: string): Promise<Scores> {
    // Calls share the state, so they take turns.
    const scores = this.#lastCall.then(() => callMetric(this, data, testName, outputDir));
    this.#lastCall = scores.catch(() => {});
    return scores;
  }
}

export interface MetricClass {
  new (options: never): BaseMetric;
  readonly outputs?: readonly Field[];
}
