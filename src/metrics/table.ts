import { own } from "../support/records.js";

// A row gives named numbers, the numbers add, and a score is a function of their sums.

/** One row's numbers, or their sums. A column is a number, or a number for each key, such as a class label. */
export type Totals = Record<string, number | Record<string, number>>;

/** The columns that have keys. Each row lists only the keys that it has. */
export interface KeyedColumns {
  names: string[];
  /** Each pair of a column and a key that occurs. */
  keys: [column: string, key: string][];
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

/** Indexes of rows. Where a function takes none, it means all. */
export type RowList = Int32Array;

/** Whether a value is a finite number, or a plain object of them. */
export function isColumnValue(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return Number.isFinite(value);
  return !Array.isArray(value) && !(value instanceof Map) && Object.values(value).every(Number.isFinite);
}

export const numberIn = (totals: Totals, name: string): number => {
  const value = own(totals, name);
  return typeof value === "number" ? value : 0;
};

export function keysIn(totals: Totals, name: string): Record<string, number> {
  const value = own(totals, name);
  return typeof value === "object" ? value : {};
}

// The loops over all rows are functions of their own that take arrays, and do nothing before or after. V8 compiles such
// a loop once; any other is compiled again when it is first left or entered, and a large run pays for each.

function addColumn(values: RowTable["values"], width: number, column: number, start: number): number {
  let sum = start;
  for (let at = column; at < values.length; at += width) sum += values[at];
  return sum;
}

function addPicked(values: RowTable["values"], width: number, column: number, start: number, rows: RowList): number {
  let sum = start;
  for (let at = 0; at < rows.length; at++) sum += values[rows[at] * width + column];
  return sum;
}

function addKeyed(
  { names, keys, starts, slots, values }: KeyedColumns,
  rows: RowList | undefined,
  totals: Totals,
): void {
  const sums = Float64Array.from(keys, ([column, key]) => own(keysIn(totals, column), key) ?? 0);
  const met = new Set<number>();
  const isMet = new Uint8Array(keys.length);
  const addEntries = (first: number, end: number): void => {
    for (let entry = first; entry < end; entry++) {
      const slot = slots[entry];
      sums[slot] += values[entry];
      if (isMet[slot] === 0) met.add(slot);
      isMet[slot] = 1;
    }
  };
  if (rows) for (let at = 0; at < rows.length; at++) addEntries(starts[rows[at]], starts[rows[at] + 1]);
  else addEntries(0, slots.length);
  const columns = new Map(names.map((name) => [name, new Map(Object.entries(keysIn(totals, name)))]));
  for (const slot of met) columns.get(keys[slot][0])?.set(keys[slot][1], sums[slot]);
  for (const [name, ofColumn] of columns) totals[name] = Object.fromEntries(ofColumn);
}

/** Adds rows to `totals` one by one, so that a float sum does not depend on how they were batched. */
export function totalOf(table: RowTable, rows?: RowList, totals: Totals = {}): Totals {
  const { names, values, keyed } = table;
  for (let column = 0; column < names.length; column++) {
    const start = numberIn(totals, names[column]);
    totals[names[column]] = rows
      ? addPicked(values, names.length, column, start, rows)
      : addColumn(values, names.length, column, start);
  }
  if (keyed) addKeyed(keyed, rows, totals);
  return totals;
}

export function addTotals(parts: readonly Totals[]): Totals {
  return totalOf(tableOf(parts), Int32Array.from(parts.keys()));
}

/** Rows divided into numbered groups. Without `ofRow`, each row is a group. */
export interface RowGroups {
  count: number;
  ofRow: Uint32Array | undefined;
}

function addWeighted(
  values: RowTable["values"],
  weights: Float64Array,
  ofRow: RowGroups["ofRow"],
  sums: Float64Array,
): void {
  for (let row = 0, at = 0; at < values.length; row++) {
    let sum = 0;
    for (let column = 0; column < weights.length; column++) sum += weights[column] * values[at++];
    sums[ofRow === undefined ? row : ofRow[row]] += sum;
  }
}

/** The sum of the numbers times their weights. */
export function weighted(totals: Totals, weights: Totals): number {
  const terms = Object.entries(totals).flatMap(([name, value]) =>
    typeof value === "number"
      ? value * numberIn(weights, name)
      : Object.entries(value).map(([key, sum]) => sum * (own(keysIn(weights, name), key) ?? 0)),
  );
  return terms.reduce((sum, term) => sum + term, 0);
}

/** For each row, or each group of rows, the sum of its numbers times their weights. A column with no weight is left out. */
export function project(
  table: RowTable,
  weights: Totals,
  { count, ofRow }: RowGroups = { count: table.size, ofRow: undefined },
): Float64Array {
  const { size, names, keyed } = table;
  const sums = new Float64Array(count);
  addWeighted(
    table.values,
    Float64Array.from(names, (name) => numberIn(weights, name)),
    ofRow,
    sums,
  );
  if (!keyed) return sums;
  const ofSlot = keyed.keys.map(([column, key]) => own(keysIn(weights, column), key) ?? 0);
  if (ofSlot.every((weight) => weight === 0)) return sums;
  for (let row = 0; row < size; row++) {
    for (let entry = keyed.starts[row]; entry < keyed.starts[row + 1]; entry++) {
      sums[ofRow ? ofRow[row] : row] += ofSlot[keyed.slots[entry]] * keyed.values[entry];
    }
  }
  return sums;
}

/** Numbers the pairs of a column and a key in the order in which they are met. */
export class KeyIndex {
  private readonly slotsByColumn = new Map<string, Map<string, number>>();
  private readonly keys: KeyedColumns["keys"] = [];

  declare(column: string): Map<string, number> {
    const known = this.slotsByColumn.get(column) ?? new Map<string, number>();
    this.slotsByColumn.set(column, known);
    return known;
  }

  slotOf(column: string, key: string): number {
    const known = this.declare(column);
    const slot = known.get(key) ?? this.keys.push([column, key]) - 1;
    known.set(key, slot);
    return slot;
  }

  finish(starts: Uint32Array, slots: Uint32Array, values: Float64Array): KeyedColumns | undefined {
    const names = [...this.slotsByColumn.keys()];
    return names.length > 0 ? { names, keys: this.keys, starts, slots, values } : undefined;
  }
}

/** A row that lacks a column has 0 there. */
export function tableOf(rows: readonly Totals[]): RowTable {
  const columns = new Set<string>();
  const index = new KeyIndex();
  const [starts, slots, amounts]: number[][] = [[0], [], []];
  for (const row of rows) {
    for (const name in row) {
      const value = row[name];
      if (typeof value === "number") columns.add(name);
      else {
        index.declare(name);
        for (const [key, amount] of Object.entries(value)) {
          slots.push(index.slotOf(name, key));
          amounts.push(amount);
        }
      }
    }
    starts.push(slots.length);
  }
  const names = [...columns];
  const values = new Float64Array(rows.length * names.length);
  let at = 0;
  for (const row of rows) for (const name of names) values[at++] = numberIn(row, name);
  const keyed = index.finish(Uint32Array.from(starts), Uint32Array.from(slots), Float64Array.from(amounts));
  return { size: rows.length, names, values, keyed };
}
