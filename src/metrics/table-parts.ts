// Makes a table from parts of others: some of the rows, several tables in turn, or several side by side.
import { sumOf } from "../support/arrays.js";
import { type KeyedColumns, KeyIndex, type RowList, type RowTable } from "./table.js";

function allocate(like: readonly RowTable[], length: number): RowTable["values"] {
  return like.every(({ values }) => values instanceof Uint32Array) ? new Uint32Array(length) : new Float64Array(length);
}

interface Part {
  table: RowTable;
  rows?: RowList;
}

function countEntries({ table: { keyed }, rows }: Part): number {
  if (!keyed) return 0;
  return rows ? rows.reduce((count, row) => count + keyed.starts[row + 1] - keyed.starts[row], 0) : keyed.slots.length;
}

const countRows = ({ table, rows }: Part): number => rows?.length ?? table.size;

/** Copies a part's entries to the rows from `firstRow` on. */
function copyKeyed(part: Part, index: KeyIndex, into: Omit<KeyedColumns, "names" | "keys">, firstRow: number): void {
  const { rows, table } = part;
  const count = countRows(part);
  let filled = into.starts[firstRow];
  if (!table.keyed) {
    into.starts.fill(filled, firstRow, firstRow + count + 1);
    return;
  }
  const { names, keys, starts, slots, values } = table.keyed;
  for (const name of names) index.declare(name);
  const moved: number[] = [];
  const copyEntries = (first: number, end: number): void => {
    for (let entry = first; entry < end; entry++) {
      moved[slots[entry]] ??= index.slotOf(...keys[slots[entry]]);
      into.slots[filled] = moved[slots[entry]];
      into.values[filled++] = values[entry];
    }
  };
  if (!rows) {
    copyShifted(starts, filled, into.starts, firstRow);
    copyEntries(0, slots.length);
  } else {
    for (let at = 0; at < count; at++) {
      copyEntries(starts[rows[at]], starts[rows[at] + 1]);
      into.starts[firstRow + at + 1] = filled;
    }
  }
}

function copyShifted(values: Uint32Array, shift: number, into: Uint32Array, first: number): void {
  for (let at = 0; at < values.length; at++) into[first + at] = values[at] + shift;
}

function keyedOf(parts: readonly Part[]): KeyedColumns | undefined {
  if (parts.every(({ table }) => !table.keyed)) return undefined;
  const [rowCount, entries] = [sumOf(parts.map(countRows)), sumOf(parts.map(countEntries))];
  const into = {
    starts: new Uint32Array(rowCount + 1),
    slots: new Uint32Array(entries),
    values: new Float64Array(entries),
  };
  const index = new KeyIndex();
  let firstRow = 0;
  for (const part of parts) {
    copyKeyed(part, index, into, firstRow);
    firstRow += countRows(part);
  }
  return index.finish(into.starts, into.slots, into.values);
}

export function pickRows(table: RowTable, rows: RowList): RowTable {
  const { names } = table;
  const width = names.length;
  const values = allocate([table], rows.length * width);
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < width; column++)
      values[row * width + column] = table.values[rows[row] * width + column];
  }
  return { size: rows.length, names, values, keyed: keyedOf([{ table, rows }]) };
}

/** Writes a table's columns into those of the same names, from `firstRow` on. */
function copyInto(target: RowTable, firstRow: number, { size, names, values }: RowTable): void {
  const width = target.names.length;
  const places = names.map((name) => target.names.indexOf(name));
  if (names.length === width && places.every((place, column) => place === column)) {
    target.values.set(values, firstRow * width);
    return;
  }
  for (const [column, place] of places.entries()) {
    for (let row = 0; row < size; row++)
      target.values[(firstRow + row) * width + place] = values[row * names.length + column];
  }
}

/** The rows of several tables, one after another. */
export function joinRows(parts: readonly RowTable[]): RowTable {
  const names = [...new Set(parts.flatMap((part) => part.names))];
  const size = sumOf(parts.map((part) => part.size));
  const keyed = keyedOf(parts.map((table) => ({ table })));
  const whole = { size, names, values: allocate(parts, size * names.length), keyed };
  let firstRow = 0;
  for (const part of parts) {
    copyInto(whole, firstRow, part);
    firstRow += part.size;
  }
  return whole;
}

/** The columns of several tables of the same rows, side by side. Only the first may have keyed ones. */
export function joinColumns(parts: readonly RowTable[]): RowTable {
  if (parts.length === 1) return parts[0];
  const [{ size, keyed }] = parts;
  const names = parts.flatMap((part) => part.names);
  const whole = { size, names, values: allocate(parts, size * names.length), keyed };
  for (const part of parts) copyInto(whole, 0, part);
  return whole;
}
