import { contractError } from "./errors.js";
import { isColumnValue } from "./table.js";

/** A metric's states by name: sums, lists that are joined, and sums by key. */
export type State = Record<string, number | unknown[] | Record<string, number>>;
export type Reduction = "sum" | "cat";

export interface StateHandle<T> {
  value: T;
}

interface Slot {
  handle: StateHandle<State[string]>;
  initial: State[string];
  reduce: Reduction;
}

function shapeOf(value: unknown): string | undefined {
  if (typeof value === "number") return "a number";
  if (Array.isArray(value)) return "a list";
  return isColumnValue(value) ? "numbers by key" : undefined;
}

const fits = (reduce: Reduction, value: unknown): boolean =>
  reduce === "sum" ? typeof value === "number" || isColumnValue(value) : Array.isArray(value);

function addByKey(parts: readonly Record<string, number>[]): Record<string, number> {
  const sums = new Map<string, number>();
  for (const part of parts)
    for (const [key, value] of Object.entries(part)) sums.set(key, (sums.get(key) ?? 0) + value);
  return Object.fromEntries(sums);
}

const copyOf = (value: State[string]): State[string] => (typeof value === "number" ? value : structuredClone(value));

/** The states of one metric. Everything that goes in or out is a copy. */
export class StateSet {
  private readonly slots = new Map<string, Slot>();

  constructor(private readonly owner: string) {}

  add(name: string, initial: State[string], reduce: Reduction): StateHandle<State[string]> {
    if (this.slots.has(name)) throw contractError(`${this.owner} already has a state called "${name}".`);
    if ((reduce !== "sum" && reduce !== "cat") || !fits(reduce, initial)) {
      throw contractError(`The state "${name}" of ${this.owner} must be a number with "sum", or a list with "cat".`);
    }
    const handle = { value: copyOf(initial) };
    this.slots.set(name, { handle, initial: copyOf(initial), reduce });
    return handle;
  }

  reset(): void {
    for (const { handle, initial } of this.slots.values()) handle.value = copyOf(initial);
  }

  snapshot(): State {
    return this.stateOf(({ handle }) => handle.value);
  }

  merge(states: readonly State[]): State {
    for (const state of states) this.check(state);
    return this.stateOf(({ initial, reduce }, name) => {
      if (states.length === 0) return initial;
      if (reduce === "cat") return states.flatMap((state) => state[name] as unknown[]);
      if (typeof initial === "object") return addByKey(states.map((state) => state[name] as Record<string, number>));
      return states.reduce((sum, state) => sum + (state[name] as number), 0);
    });
  }

  load(state: State): void {
    this.check(state);
    for (const [name, { handle }] of this.slots) handle.value = copyOf(state[name]);
  }

  private stateOf(value: (slot: Slot, name: string) => State[string]): State {
    return Object.fromEntries([...this.slots].map(([name, slot]) => [name, copyOf(value(slot, name))]));
  }

  private check(state: State): void {
    const slots = [...this.slots];
    const isWhole = typeof state === "object" && state !== null && Object.keys(state).length === slots.length;
    if (isWhole && slots.every(([name, { initial }]) => shapeOf(initial) === shapeOf(state[name]))) return;
    const expected = slots.map(([name, { initial }]) => `${name} (${shapeOf(initial)})`);
    throw contractError(`A state of ${this.owner} must hold exactly: ${expected.join(", ") || "nothing"}.`);
  }
}
