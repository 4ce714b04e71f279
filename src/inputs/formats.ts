import { endingOf, isGzip } from "./endings.js";
import type { SessionParser } from "./segments/session.js";
import type { Reader } from "./table.js";

export interface Format {
  /** Its name in `--input_format`. */
  name: string;
  /** How the output says that a file was read. */
  title: string;
  endings: readonly string[];
  /** What a row is known by: its id, its place, a column, or nothing since the file is one row. */
  rows: "ids" | "order" | "columns" | "whole";
  /** Set where only a file's content can choose it, and no flag. */
  isImplied?: boolean;
  /** Set where a row is a recording, as a list of segments. */
  isTimed?: boolean;
  load(): Promise<Reader>;
}

function timed(name: string, title: string, endings: string[], parser: () => Promise<SessionParser>): Format {
  const load = async (): Promise<Reader> => (await import("./segments/session-table.js")).readerOf(await parser());
  return { name, title, endings, rows: "ids", isTimed: true, load };
}

const delimited = (): Promise<Reader> => import("./delimited.js");
const subtitles = (): Promise<Reader> => import("./subtitles.js");

/** Every format. A new one is its reader and an entry here. */
export const FORMATS: readonly Format[] = [
  { name: "scp", title: "id and text", endings: [".scp"], rows: "ids", load: () => import("./scp.js") },
  { name: "lines", title: "plain lines", endings: [], rows: "order", load: () => import("./plain-lines.js") },
  { name: "text", title: "one text", endings: [], rows: "whole", load: () => import("./whole-text.js") },
  { name: "trn", title: "trn", endings: [".trn"], rows: "ids", load: () => import("./trn.js") },
  {
    name: "jsonl",
    title: "JSON Lines",
    endings: [".jsonl", ".ndjson"],
    rows: "columns",
    load: () => import("./json-lines.js"),
  },
  { name: "json", title: "JSON", endings: [".json"], rows: "columns", load: () => import("./json.js") },
  { name: "csv", title: "CSV", endings: [".csv"], rows: "columns", load: delimited },
  { name: "tsv", title: "TSV", endings: [".tsv", ".tab"], rows: "columns", load: delimited },
  { name: "srt", title: "subtitles", endings: [".srt"], rows: "whole", load: subtitles },
  { name: "vtt", title: "subtitles", endings: [".vtt"], rows: "whole", load: subtitles },
  timed("stm", "STM", [".stm"], async () => (await import("./segments/stm.js")).parseStm),
  timed("ctm", "CTM", [".ctm"], async () => (await import("./segments/ctm.js")).parseCtm),
  timed("rttm", "RTTM", [".rttm"], async () => (await import("./segments/rttm.js")).parseRttm),
  timed("seglst", "SegLST", [".seglst"], async () => (await import("./segments/seglst.js")).parseSeglst),
  {
    name: "tabbed",
    title: "id, tab and text",
    endings: [],
    rows: "ids",
    isImplied: true,
    load: () => import("./tabbed.js"),
  },
];

export const FORMAT_FLAGS = FORMATS.flatMap(({ name, isImplied }) => (isImplied ? [] : name));

/** The `format` of a source that is a folder, each of whose files has a format of its own. */
export const FOLDER = "folder";

export { endingOf, isGzip };

export const formatByEnding = (path: string): Format | undefined =>
  FORMATS.find(({ endings }) => endings.includes(endingOf(path)));

export function formatNamed(name: string): Format {
  const format = FORMATS.find((each) => each.name === name);
  if (!format) throw new Error(`There is no format called ${name}.`);
  return format;
}

/** The format of a time-marked file by its name, in a place where no table is read, so that JSON is SegLST. */
export function timedFormatOf(path: string): Format | undefined {
  const format = endingOf(path) === ".json" ? formatNamed("seglst") : formatByEnding(path);
  return format?.isTimed ? format : undefined;
}
