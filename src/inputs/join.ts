import { sizeOf } from "../support/disk.js";
import { shownPath } from "../support/paths.js";
import { foldAsciiCase } from "../text/case.js";
import type { TextColumn } from "../text/column.js";
import { StringTable } from "../text/string-table.js";
import { Follower, pick, pickRows } from "./follower.js";
import { noRows, repeatedId } from "./id-errors.js";
import { openTable } from "./open-table.js";
import { isSameReading, type Missing, type Source } from "./source.js";
import type { Table, TableRows } from "./table.js";
import type { Utterances } from "./utterances.js";
import { AttributeBuilder } from "./utterances.js";

/** Rows joined by id. `columns` and `lines` have one entry for each source. The text is valid until the next read. */
export interface Rows {
  ids: TextColumn;
  columns: TextColumn[];
  lines: Int32Array[];
}

export interface JoinOptions {
  /** Messages show paths from here. */
  root: string;
  /** By name. Their files may list more utterances than the sources do. */
  attributes?: ReadonlyMap<string, Source>;
  /** Whether ids match in any ASCII case, as they do in sclite. */
  foldIds?: boolean;
  /** Set where nothing is scored, so that a first file whose format allows it may have no rows. */
  allowsEmpty?: boolean;
  /** The sources that are the system's output, and what to do where they lack a row. */
  system?: {
    sources: readonly Source[];
    missing: Missing | "fail";
    /** Whether rows that only the system has are left out, and not refused. */
    skipsExtra?: boolean;
  };
}

function withFoldedIds(table: Table): Table {
  const read = table.read.bind(table);
  table.read = (most: number): TableRows => {
    const rows = read(most);
    return { ...rows, ids: foldAsciiCase(rows.ids) };
  };
  return table;
}

const keeping = ({ ids, columns, lines }: TableRows, places: Int32Array): TableRows => ({
  ids: pickRows(ids, places),
  columns: columns.map((column) => pickRows(column, places)),
  lines: pick(lines, places),
});

/** Streams several files as one table. Every file must have exactly the first reference's ids, once each. */
export class Join {
  private readonly ids = new StringTable();
  private readonly tables: Table[] = [];
  private readonly followers: Follower[] = [];
  /** For each source: its table, and its column there. */
  private places: [number, number][] = [];
  private readonly attributes: { name: string; file: Follower; builder: AttributeBuilder }[] = [];
  private leaderSize = 0;
  private mayBeEmpty = false;
  private missing: Missing | undefined;
  private sources: readonly Source[] = [];
  /** The ids of skipped rows too, where any may be skipped. */
  private seen = this.ids;
  /** Where ids may repeat: how often each repeated one has come. */
  private repeats: Map<string, number> | undefined;
  /** How many references have had no row of the system's. */
  missingRows = 0;
  /** The system's files that may have rows beyond the references', each with how many rows it has given. */
  private readonly rowCounts = new Map<Table, number>();

  /** The caller closes what this returns. */
  static async open(sources: readonly Source[], options: JoinOptions): Promise<Join> {
    const join = new Join();
    try {
      await join.openFiles(sources, options);
    } catch (error) {
      join.close();
      throw error;
    }
    return join;
  }

  private async openFiles(sources: readonly Source[], options: JoinOptions): Promise<void> {
    const { root, attributes, foldIds, system } = options;
    const open = async (ofFile: readonly Source[]): Promise<Table> => {
      const table = await openTable(ofFile, shownPath(root, ofFile[0].path));
      this.tables.push(foldIds ? withFoldedIds(table) : table);
      return table;
    };
    const isSystems = (ofFile: readonly Source[]): boolean => ofFile.every((each) => system?.sources.includes(each));
    const byFile = sources
      .map((source) => sources.filter((other) => isSameReading(source, other)))
      .filter(([first], at) => first === sources[at])
      .sort((a, b) => Number(isSystems(a)) - Number(isSystems(b)));
    this.places = sources.map((source) => {
      const file = byFile.findIndex((ofFile) => ofFile.includes(source));
      return [file, source.column === undefined ? 0 : byFile[file].indexOf(source)];
    });
    this.sources = sources;
    this.missing = system?.missing === "fail" ? undefined : system?.missing;
    if (this.missing === "skip") this.seen = new StringTable();
    if (byFile[0][0].hasLooseIds) this.repeats = new Map();
    const sizeOfFile = ([{ path, copy }]: readonly Source[]): number => sizeOf(copy ?? path);
    const leader = await open(byFile[0]);
    this.mayBeEmpty = !!options.allowsEmpty && !!leader.mayBeEmpty;
    this.leaderSize = sizeOfFile(byFile[0]);
    const follow = async (ofFile: readonly Source[]): Promise<Follower> => {
      const missing = isSystems(ofFile) ? system?.missing : undefined;
      const table = await open(ofFile);
      if (missing && system?.skipsExtra) this.countRows(table);
      return new Follower(table, leader, sizeOfFile(ofFile), missing);
    };
    for (const ofFile of byFile.slice(1)) this.followers.push(await follow(ofFile));
    for (const [name, source] of attributes ?? []) {
      this.attributes.push({ name, file: await follow([source]), builder: new AttributeBuilder(name) });
    }
  }

  private countRows(table: Table): void {
    const read = table.read.bind(table);
    table.read = (most: number): TableRows => {
      const rows = read(most);
      this.rowCounts.set(table, (this.rowCounts.get(table) ?? 0) + rows.ids.length);
      return rows;
    };
  }

  /** Once all is read: how many of the system's rows were left out for want of a reference. */
  get extraRows(): number {
    const matched = this.seen.size - this.missingRows;
    return Math.max(matched, ...this.rowCounts.values()) - matched;
  }

  /** The share of the first file that has been read. */
  get progress(): number {
    return Math.min(1, this.tables[0].file.bytesRead / (this.leaderSize || 1));
  }

  /** The next rows, up to `most`. Undefined at the end, once no file has a row left over. */
  read(most: number): Rows | undefined {
    let byFile: TableRows[] | undefined;
    do {
      byFile = this.readFiles(most);
      if (byFile && this.missing) byFile = this.withoutSkipped(byFile);
    } while (byFile?.[0].ids.length === 0);
    if (!byFile) return undefined;
    const [first] = byFile;
    for (const { file, builder } of this.attributes) builder.add(file.table, file.rowsFor(first));
    const lines = this.places.map(([file]) => byFile[file].lines);
    const columns = this.places.map(([file, column], at) => {
      const values = byFile[file].columns[column];
      if (this.missing !== "empty" || this.sources[at].kind !== "segments") return values;
      return values.with(new Map([...lines[at]].flatMap((line, row) => (line === 0 ? [[row, "[]"]] : []))));
    });
    return { ids: first.ids, columns, lines };
  }

  private readFiles(most: number): TableRows[] | undefined {
    const leader = this.tables[0];
    const rows = leader.read(most);
    if (rows.ids.length === 0) {
      if (this.seen.size === 0 && !this.mayBeEmpty) throw noRows(leader);
      for (const follower of this.followers) follower.expectEnd(this.seen, this.rowCounts.has(follower.table));
      for (const { file } of this.attributes) file.expectEnd(this.ids, true);
      return undefined;
    }
    const first = { ...rows, ids: this.addIds(rows) };
    return [first, ...this.followers.map((follower) => follower.rowsFor(first))];
  }

  /** Counts the rows that the system lacks, and under `skip` leaves them out. */
  private withoutSkipped(byFile: TableRows[]): TableRows[] {
    const all = Int32Array.from(byFile[0].lines.keys());
    const covered = all.filter((row) => byFile.every(({ lines }) => lines[row] > 0));
    this.missingRows += all.length - covered.length;
    if (this.missing !== "skip") return byFile;
    const { view, starts, ends } = byFile[0].ids;
    for (const row of covered) this.ids.addNew(view, starts[row], ends[row]);
    return covered.length === all.length ? byFile : byFile.map((rows) => keeping(rows, covered));
  }

  /** Where ids may repeat, the second `a` becomes `a#2`. */
  private addIds({ ids, lines }: TableRows): TextColumn {
    const { view, starts, ends } = ids;
    const { seen, repeats } = this;
    const renamed = new Map<number, string>();
    for (let row = 0; row < starts.length; row++) {
      if (seen.addNew(view, starts[row], ends[row])) continue;
      const id = ids.at(row);
      if (!repeats) {
        const hint = this.sources[0].idColumn ? " Or name another --id_column, or row to pair the rows in order." : "";
        throw repeatedId(this.tables[0], id, lines[row]).amend("", hint);
      }
      let count = repeats.get(id) ?? 1;
      for (const { size } = seen; seen.size === size; ) seen.addText(`${id}#${++count}`);
      repeats.set(id, count);
      renamed.set(row, `${id}#${count}`);
    }
    return ids.with(renamed);
  }

  utterances(): Utterances {
    return { ids: this.ids, attributes: new Map(this.attributes.map(({ name, builder }) => [name, builder.finish()])) };
  }

  close(): void {
    for (const table of this.tables.splice(0)) table.file.close();
  }
}
