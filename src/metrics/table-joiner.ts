import { Appender } from "../support/arrays.js";
import type { RowTable } from "./table.js";
import { joinRows } from "./table-parts.js";

const NO_VALUES = new Uint32Array(0);

/** `joinRows` for tables that come one by one. While they have the same whole columns, it keeps none of their arrays. */
export class TableJoiner {
  private names: readonly string[] | undefined;
  private readonly values = new Appender();
  /** The tables whose values were appended, without those. */
  private readonly appended: RowTable[] = [];
  private readonly others: RowTable[] = [];

  get isEmpty(): boolean {
    return this.names === undefined;
  }

  add(table: RowTable): void {
    const { size, names, values, keyed } = table;
    this.names ??= names;
    const isAlike = names.length === this.names.length && this.names.every((name, at) => name === names[at]);
    if (this.others.length > 0 || !isAlike || !(values instanceof Uint32Array)) this.others.push(table);
    else {
      this.values.add(values);
      this.appended.push({ size, names: [], values: NO_VALUES, keyed });
    }
  }

  whole(): RowTable {
    const start = { ...joinRows(this.appended), names: [...(this.names ?? [])], values: this.values.whole() };
    return this.others.length === 0 ? start : joinRows([start, ...this.others]);
  }
}
