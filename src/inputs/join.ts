import { sizeOf } from "../support/disk.js";
import { shownPath } from "../support/paths.js";
import { foldAsciiCase } from "../text/case.js";
import type { TextColumn } from "../text/column.js";
import { StringTable } from "../text/string-table.js";
import { Follower } from "./follower.js";
import { noRows, repeatedId } from "./id-errors.js";
import { openTable } from "./open-table.js";
import type { Source } from "./source.js";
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
}

function withFoldedIds(table: Table): Table {
  const read = table.read.bind(table);
  table.read = (most: number): TableRows => {
    const rows = read(most);
    return { ...rows, ids: foldAsciiCase(rows.ids) };
  };
  return table;
}

/** Streams several files as one table. Every file must have exactly the first one's ids, once each. */
export class Join {
  private readonly ids = new StringTable();
  private readonly tables: Table[] = [];
  private readonly followers: Follower[] = [];
  /** For each source: its table, and its column there. */
  private places: [number, number][] = [];
  private readonly attributes: { name: string; file: Follower; builder: AttributeBuilder }[] = [];
  private leaderSize = 0;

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

  private async openFiles(sources: readonly Source[], { root, attributes, foldIds }: JoinOptions): Promise<void> {
    const open = async (ofFile: readonly Source[]): Promise<Table> => {
      const table = await openTable(ofFile, shownPath(root, ofFile[0].path));
      this.tables.push(foldIds ? withFoldedIds(table) : table);
      return table;
    };
    const paths = [...new Set(sources.map(({ path }) => path))];
    const byFile = paths.map((path) => sources.filter((source) => source.path === path));
    this.places = sources.map((source) => {
      const file = paths.indexOf(source.path);
      return [file, source.format === "manifest" ? byFile[file].indexOf(source) : 0];
    });
    const leader = await open(byFile[0]);
    this.leaderSize = sizeOf(paths[0]);
    const follow = async (ofFile: readonly Source[]): Promise<Follower> =>
      new Follower(await open(ofFile), leader, sizeOf(ofFile[0].path));
    for (const ofFile of byFile.slice(1)) this.followers.push(await follow(ofFile));
    for (const [name, source] of attributes ?? []) {
      this.attributes.push({ name, file: await follow([source]), builder: new AttributeBuilder(name) });
    }
  }

  /** The share of the first file that has been read. */
  get progress(): number {
    return Math.min(1, this.tables[0].file.bytesRead / (this.leaderSize || 1));
  }

  /** The next rows, up to `most`. Undefined at the end, once no file has a row left over. */
  read(most: number): Rows | undefined {
    const leader = this.tables[0];
    const first = leader.read(most);
    const { ids } = first;
    if (ids.length === 0) {
      if (this.ids.size === 0) throw noRows(leader);
      for (const follower of this.followers) follower.expectEnd(this.ids);
      for (const { file } of this.attributes) file.expectEnd(this.ids, true);
      return undefined;
    }
    const repeated = this.addIds(ids);
    if (repeated >= 0) throw repeatedId(leader, ids.at(repeated), first.lines[repeated]);
    const byFile = [first, ...this.followers.map((follower) => follower.rowsFor(first))];
    for (const { file, builder } of this.attributes) builder.add(file.table, file.rowsFor(first));
    return {
      ids,
      columns: this.places.map(([file, column]) => byFile[file].columns[column]),
      lines: this.places.map(([file]) => byFile[file].lines),
    };
  }

  /** Returns the first row whose id is not new, or -1. */
  private addIds({ view, starts, ends }: TextColumn): number {
    for (let row = 0; row < starts.length; row++) if (!this.ids.addNew(view, starts[row], ends[row])) return row;
    return -1;
  }

  utterances(): Utterances {
    return { ids: this.ids, attributes: new Map(this.attributes.map(({ name, builder }) => [name, builder.finish()])) };
  }

  close(): void {
    for (const table of this.tables.splice(0)) table.file.close();
  }
}
