import type { Scores } from "./contract.js";
import { contractError } from "./errors.js";
import type { Scoring } from "./metric.js";
import type { State } from "./state.js";
import type { RowTable, Totals } from "./table.js";
import { tableOf, totalOf } from "./table.js";
import { TableMetric } from "./table-metric.js";
import { joinRows } from "./table-parts.js";

/** A row as the state holds it. */
type StateRow = Totals;

/**
 * A metric whose score is no function of sums, such as an equal error rate. It keeps each row's numbers.
 * Write `row` and `weigh`, and it gets intervals, gates, slices and shards.
 */
export abstract class WeightedMetric extends TableMetric {
  #parts: RowTable[] = [];

  /**
   * Prepares rows for scoring, as by sorting them. What it returns is called many times, with a weight for each row:
   * how often a resample has it, which may be 0. It gives the scores unrounded.
   */
  abstract weigh(table: RowTable): (weights: Float64Array) => Scores;

  /** The rows so far, in order. */
  allRows(): RowTable {
    if (this.#parts.length !== 1) this.#parts = [joinRows(this.#parts)];
    return this.#parts[0];
  }

  addRows(table: RowTable): void {
    this.#parts.push(table);
  }

  scoring(): Scoring {
    return { weigh: (table) => this.weigh(table) };
  }

  compute(): Scores {
    const table = this.allRows();
    return this.rounded(this.weigh(table)(new Float64Array(table.size).fill(1)));
  }

  override reset(): void {
    super.reset();
    this.#parts = [];
  }

  /** Its `rows` lists each row's numbers. */
  override state(): State {
    const table = this.allRows();
    const rows = Array.from({ length: table.size }, (_, row): StateRow => totalOf(table, Int32Array.of(row)));
    return { ...super.state(), rows };
  }

  override mergeStates(states: readonly State[]): State {
    const rows = states.flatMap((state) => this.#rowsIn(state));
    return {
      ...super.mergeStates(states.map(({ rows: _, ...registered }) => registered)),
      rows: structuredClone(rows),
    };
  }

  override loadState(state: State): void {
    const { rows: _, ...registered } = state;
    super.loadState(registered);
    this.#parts = [tableOf(this.#rowsIn(state))];
  }

  #rowsIn({ rows }: State): StateRow[] {
    if (Array.isArray(rows)) return rows as StateRow[];
    throw contractError(`A state of ${this.constructor.name} must hold rows (a list).`);
  }
}
