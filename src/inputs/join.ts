import { statSync } from "node:fs";
import type { Source } from "../plan/plan.js";
import { shownPath } from "../support/paths.js";
import { ByteWriter } from "../text/byte-writer.js";
import { foldAsciiCase } from "../text/case.js";
import type { TextColumn } from "../text/column.js";
import { StringTable } from "../text/string-table.js";
import { Follower } from "./follower.js";
import { noRows, repeatedId } from "./id-errors.js";
import { openTable } from "./open-table.js";
import type { Table, TableRows } from "./table.js";

/** The rows of a test set, in the order of its first file. */
export interface Utterances {
  ids: StringTable;
  /** From `utt2spk`: the speakers' names, and for each row an index into them. */
  speakers: { names: string[]; ofRow: Uint32Array } | undefined;
}

/** Rows joined by id. `columns` and `lines` have one entry for each source. The text is valid until the next read. */
export interface Rows {
  ids: TextColumn;
  columns: TextColumn[];
  lines: Int32Array[];
}

export interface JoinOptions {
  /** Messages show paths from here. */
  root: string;
  /** An `utt2spk` file, which may list more utterances than the sources do. */
  speakers?: string;
  /** Whether ids match in any ASCII case, as they do in sclite. */
  foldIds?: boolean;
}

export const isSameSource = (a: Source, b: Source): boolean =>
  a.path === b.path && (a.format !== "manifest" || (b.format === "manifest" && a.column === b.column));

export const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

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
  private speakerFile: Follower | undefined;
  private readonly speakerNames = new StringTable();
  private readonly speakerOfRow = new ByteWriter();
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

  private async openFiles(sources: readonly Source[], { root, speakers, foldIds }: JoinOptions): Promise<void> {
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
    if (speakers !== undefined) this.speakerFile = await follow([{ format: "scp", path: speakers }]);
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
      this.speakerFile?.expectEnd(this.ids, true);
      return undefined;
    }
    const repeated = this.addIds(ids);
    if (repeated >= 0) throw repeatedId(leader, ids.at(repeated), first.lines[repeated]);
    const byFile = [first, ...this.followers.map((follower) => follower.rowsFor(first))];
    if (this.speakerFile) this.addSpeakers(this.speakerFile.table, this.speakerFile.rowsFor(first));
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

  private addSpeakers(table: Table, { columns: [names], lines }: TableRows): void {
    for (let row = 0; row < names.length; row++) {
      if (names.starts[row] === names.ends[row]) {
        throw table.file.refusal(lines[row], "the speaker is missing. Write each line as `<id> <speaker>`.");
      }
      this.speakerOfRow.int32(this.speakerNames.add(names.view, names.starts[row], names.ends[row]));
    }
  }

  utterances(): Utterances {
    if (this.speakerFile === undefined) return { ids: this.ids, speakers: undefined };
    const names = Array.from({ length: this.speakerNames.size }, (_, index) => this.speakerNames.at(index));
    const ofRow = new Uint32Array(this.speakerOfRow.bytes.buffer, 0, this.ids.size);
    return { ids: this.ids, speakers: { names, ofRow } };
  }

  close(): void {
    for (const table of this.tables.splice(0)) table.file.close();
  }
}
