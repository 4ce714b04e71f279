import { InputError } from "../support/errors.js";
import { endingOf, FOLDER, type Format, formatByEnding, formatNamed, isGzip } from "./formats.js";
import type { Source } from "./source.js";
import type { Table, TableRequest } from "./table.js";

function manifestFormat(path: string, shownAs: string): Format {
  const format = endingOf(path) === ".txt" ? formatNamed("csv") : formatByEnding(path);
  if (format?.rows === "columns" && !isGzip(path)) return format;
  throw new InputError(`${shownAs}: a manifest's name tells its format. End it in .jsonl, .json, .csv or .tsv.`);
}

/** Opens the file that these sources share, with a column for each if it has named columns. */
export async function openTable(sources: readonly Source[], shownAs: string): Promise<Table> {
  const [first] = sources;
  const { format, path, copy } = first;
  const columns = (first.column === undefined ? [first] : sources).map(({ column = "text", kind }) => ({
    name: column,
    kind,
  }));
  const request: TableRequest = { ...first, path: copy ?? path, shownAs, columns };
  if (format === FOLDER) return (await import("./folder.js")).open(request);
  return (await (format === "manifest" ? manifestFormat(path, shownAs) : formatNamed(format)).load()).open(request);
}
