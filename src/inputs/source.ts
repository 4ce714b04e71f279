import { isSameFile } from "../support/disk.js";

/** Where one column of a test set is read. */
export interface Source {
  /** A name in `FORMATS`, or `manifest`: a table whose ending tells its format. */
  format: string;
  /** Absolute. */
  path: string;
  /** Of a table. */
  column?: string;
  /** The kind of the input that it feeds, such as `text` or `segments`. */
  kind?: string;
  /** Where its plain bytes are, if the path leads to gzip or a pipe. */
  copy?: string;
  /** A table's ids; null numbers its rows from 1. Unset is ESPnet's rule: `utt_id`, `id`, or numbers from 0. */
  idColumn?: string | null;
  /** Set where nothing is joined on the ids, so that they may be blank or repeat. */
  hasLooseIds?: boolean;
  /** Of plain lines: how many there are, but for blank ones left over at the end. */
  rowCount?: number;
  /** Of a folder: the format of the files to read, if one was named. */
  memberFormat?: string;
}

/** What to do where the system has no row for a reference. */
export const MISSING = ["fail", "empty", "skip"] as const;
export type Missing = Exclude<(typeof MISSING)[number], "fail">;

/** A file of timed words gives either its text or its segments, so each is a reading of its own. */
export const isSameReading = (a: Source, b: Source): boolean =>
  a.path === b.path && (a.column !== undefined || (a.kind === "segments") === (b.kind === "segments"));

export const isSameSource = (a: Source, b: Source): boolean => isSameReading(a, b) && a.column === b.column;

/** The same, also where a link leads from one to the other. */
export const leadsToSameSource = (a: Source, b: Source): boolean => a.column === b.column && isSameFile(a.path, b.path);
