/** A metric's registered states by name: sums, and lists that are joined. */
export type State = Record<string, number | unknown[]>;
export type Reduction = "sum" | "cat";
export interface StateHandle<T> {
    value: T;
}
/** The states of one metric. Everything that goes in or out is a copy. */
export declare class StateSet {
    private readonly owner;
    private readonly slots;
    constructor(owner: string);
    add(name: string, initial: State[string], reduce: Reduction): StateHandle<State[string]>;
    reset(): void;
    snapshot(): State;
    merge(states: readonly State[]): State;
    load(state: State): void;
    private stateOf;
    private check;
}
