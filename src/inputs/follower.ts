import { InputError } from "../support/errors.js";
import { ByteWriter } from "../text/byte-writer.js";
import { commonPrefix } from "../text/bytes.js";
import { ColumnBuilder, TextColumn } from "../text/column.js";
import { StringTable } from "../text/string-table.js";
import { noRows, repeatedId, unmatchedId } from "./id-errors.js";
import type { Missing } from "./source.js";
import type { Table, TableRows } from "./table.js";

/** Offsets into a column are 32-bit. */
const MAX_UNORDERED_BYTES = 1.5 * 2 ** 30;
const ROWS_AT_ONCE = 1000;

/** The rest of a file whose order is not the leader's. */
interface Index {
  ids: StringTable;
  columns: TextColumn[];
  lines: Int32Array;
  used: Uint8Array;
}

function haveSameIds(left: TextColumn, right: TextColumn): boolean {
  if (left.length !== right.length) return false;
  for (let row = 0; row < left.length; row++) {
    const length = left.ends[row] - left.starts[row];
    if (right.ends[row] - right.starts[row] !== length) return false;
    if (commonPrefix(left.view, left.starts[row], right.view, right.starts[row], length) < length) return false;
  }
  return true;
}

/** A place of -1 gives 0. */
export function pick(values: Int32Array, places: Int32Array): Int32Array {
  const picked = new Int32Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = places[at] < 0 ? 0 : values[places[at]];
  return picked;
}

export const pickRows = ({ bytes, starts, ends }: TextColumn, places: Int32Array): TextColumn =>
  new TextColumn({ bytes, starts: pick(starts, places), ends: pick(ends, places) });

let touched = new Uint8Array(ROWS_AT_ONCE);

/** Reads a few bytes of each of some scattered rows, so that the processor fetches them together and not one by one. */
function fetched(column: TextColumn): TextColumn {
  const { bytes, starts, ends, length } = column;
  if (touched.length < length) touched = new Uint8Array(length);
  for (let row = 0; row < length; row++)
    touched[row] = bytes[starts[row]] ^ bytes[(starts[row] + ends[row]) >> 1] ^ bytes[ends[row]];
  return column;
}

function caseHint(id: string, { ids }: Index): string {
  const isThere = ids.findText(id.toLowerCase()) >= 0 || ids.findText(id.toUpperCase()) >= 0;
  return isThere ? " It is there in another letter case." : "";
}

/** Supplies a file's rows in the order of the leading file: streamed while the orders agree, from memory after. */
export class Follower {
  private index: Index | undefined;
  private hasRows = false;

  constructor(
    readonly table: Table,
    private readonly leader: Table,
    private readonly sizeInBytes: number,
    /** For the system's output. Under `empty` and `skip`, a row that it lacks is given as empty, on line 0. */
    private readonly missing?: Missing | "fail",
  ) {}

  rowsFor(wanted: TableRows): TableRows {
    if (this.index === undefined) {
      const unread = this.sizeInBytes - this.table.file.bytesRead;
      const rows = this.table.read(wanted.ids.length);
      this.hasRows ||= rows.ids.length > 0;
      if (!this.hasRows && !(this.table.mayBeEmpty && this.missing === "empty")) throw noRows(this.table);
      if (haveSameIds(wanted.ids, rows.ids)) return rows;
      this.index = this.indexRest(rows, unread);
    }
    return this.lookUp(wanted, this.index);
  }

  /** Checks the rows that are left over: a repeated id is always refused, an unknown one unless `mayHaveMore`. */
  expectEnd(asked: StringTable, mayHaveMore = false): void {
    const rest = this.table.read(ROWS_AT_ONCE);
    if (this.index === undefined && rest.ids.length === 0) return;
    const { ids, lines, used } = this.index ?? this.indexRest(rest, 0);
    for (let extra = used.indexOf(0); extra >= 0; extra = used.indexOf(0, extra + 1)) {
      if (asked.findFrom(ids, extra) >= 0) throw repeatedId(this.table, ids.at(extra), lines[extra]);
      if (!mayHaveMore) throw unmatchedId(this.table, ids.at(extra), lines[extra], this.leader);
    }
  }

  private indexRest(first: TableRows, unreadBytes: number): Index {
    const ids = new StringTable();
    const lines = new ByteWriter();
    // Pages that stay unwritten cost nothing, so the file's size is a safe guess that avoids copying on growth.
    const capacity = Math.min(MAX_UNORDERED_BYTES, Math.max(0, unreadBytes) + (1 << 20));
    const builders = first.columns.map(() => new ColumnBuilder(capacity));
    for (let rows = first; rows.ids.length > 0; rows = this.table.read(ROWS_AT_ONCE)) {
      for (let row = 0; row < rows.ids.length; row++) {
        const index = ids.add(rows.ids.view, rows.ids.starts[row], rows.ids.ends[row]);
        if (4 * index < lines.length) throw repeatedId(this.table, rows.ids.at(row), rows.lines[row]);
        lines.int32(rows.lines[row]);
      }
      for (const [at, builder] of builders.entries()) builder.append(rows.columns[at]);
      if (builders.some((builder) => builder.byteLength > MAX_UNORDERED_BYTES)) {
        throw new InputError(
          `${this.table.file.shownAs} is not in the order of ${this.leader.file.shownAs}, and holds more than the 1.5 GiB that can be reordered. Sort both files.`,
        );
      }
    }
    const columns = builders.map((builder) => new TextColumn(builder.data()));
    return { ids, columns, lines: new Int32Array(lines.bytes.buffer, 0, ids.size), used: new Uint8Array(ids.size) };
  }

  private lookUp({ ids, lines: wantedLines }: TableRows, index: Index): TableRows {
    const found = index.ids.findEach(ids);
    // Without ids, nothing tells which rows are the missing ones.
    const missing = this.table.numbered ? undefined : this.missing;
    for (let row = 0; row < ids.length; row++) {
      if (found[row] >= 0) index.used[found[row]] = 1;
      else if (missing === undefined || missing === "fail") {
        const error = unmatchedId(this.leader, ids.at(row), wantedLines[row], this.table, caseHint(ids.at(row), index));
        throw error.amend("", missing ? " If part of the set is meant, pass --missing empty or --missing skip." : "");
      }
    }
    const columns = index.columns.map((column) => fetched(pickRows(column, found)));
    return { ids, columns, lines: pick(index.lines, found) };
  }
}
