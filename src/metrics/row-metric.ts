import { isDeepStrictEqual } from "node:util";
import type { Scores } from "./contract.js";
import { contractError, NoValueError } from "./errors.js";
import type { Scoring } from "./metric.js";
import { amountOf } from "./rate.js";
import type { State } from "./state.js";
import type { RowTable, Totals } from "./table.js";
import { addTotals, isColumnValue, totalOf } from "./table.js";
import { TableMetric } from "./table-metric.js";

/** The sums of what a metric's `row` returns: `score({ same, all }: Sums<MyMetric>)`. */
export type Sums<M extends { row(inputs: never): unknown }> = ReturnType<M["row"]>;

/** A metric that is a sum over rows. Write `row` and `score`, and it gets intervals, gates, slices and shards. */
export abstract class RowMetric extends TableMetric {
  #totals: Totals = {};

  /** The scores, unrounded, from the sums of the columns. It is also called for slices and resamples of the rows. */
  abstract score(totals: Totals): Scores;

  /** The sums before any row, for a metric whose state must always list its columns. */
  protected initialTotals(): Totals {
    return {};
  }

  /** The sums of the columns so far. */
  columnTotals(): Totals {
    return addTotals([this.initialTotals(), this.#totals]);
  }

  addRows(table: RowTable): void {
    totalOf(table, undefined, this.#totals);
  }

  scoring(): Scoring {
    return { score: (totals) => this.score(totals) };
  }

  compute(): Scores {
    const totals = this.columnTotals();
    const empty = this.outputs.find(({ rate }) => rate && amountOf(rate, "size", totals) === 0);
    if (empty) {
      throw new NoValueError(
        `the references hold no ${empty.rate?.unit ?? "token"}s for ${empty.name}, so it has no value. Check their text, and the metric's options.`,
      );
    }
    return this.rounded(this.score(totals));
  }

  override reset(): void {
    super.reset();
    this.#totals = {};
  }

  /** The sums of the columns, beside any states that `addState` registered. */
  override state(): State {
    return { ...this.columnTotals(), ...super.state() };
  }

  override mergeStates(states: readonly State[]): State {
    const parts = states.map((state) => this.#split(state));
    const totals = addTotals([this.initialTotals(), ...parts.map((part) => part.totals)]);
    return { ...totals, ...super.mergeStates(parts.map(({ registered }) => registered)) };
  }

  override loadState(state: State): void {
    const { totals, registered } = this.#split(state);
    super.loadState(registered);
    this.#totals = structuredClone(totals);
  }

  #split(state: State): { totals: Totals; registered: State } {
    const isRegistered = ([name]: [string, unknown]): boolean => Object.hasOwn(registeredStates, name);
    const registeredStates = super.mergeStates([]);
    const entries = Object.entries(state ?? {});
    const columns = entries.filter((entry) => !isRegistered(entry));
    const [names, expected] = [columns.map(([name]) => name), Object.keys(this.initialTotals())];
    const hasOtherNames = expected.length > 0 && !isDeepStrictEqual(names.toSorted(), expected.toSorted());
    if (hasOtherNames || !columns.every(([, value]) => isColumnValue(value))) {
      const listed = expected.map((name) => `${name} (a number)`).join(", ") || "the sums of its columns";
      throw contractError(`A state of ${this.constructor.name} must hold exactly: ${listed}.`);
    }
    return {
      totals: Object.fromEntries(columns) as Totals,
      registered: Object.fromEntries(entries.filter(isRegistered)),
    };
  }
}
