import { extname } from "node:path";
import { InputError } from "../support/errors.js";
import { LineReader } from "./lines.js";
import { ScpTable } from "./scp.js";
import type { Source } from "./source.js";
import type { Table } from "./table.js";

type TableClass = new (file: LineReader, columns: readonly string[]) => Table;

async function tableClass({ format, path }: Source, shownAs: string): Promise<TableClass> {
  if (format === "scp") return ScpTable;
  if (format === "trn") return (await import("./trn.js")).TrnTable;
  const ending = extname(path).toLowerCase();
  if ([".jsonl", ".json", ".ndjson"].includes(ending)) return (await import("./json-lines.js")).JsonLinesTable;
  if ([".csv", ".tsv", ".tab", ".txt"].includes(ending)) return (await import("./delimited.js")).DelimitedTable;
  throw new InputError(`${shownAs}: a manifest's name tells its format. End it in .jsonl, .json, .csv or .tsv.`);
}

/** Opens the file that these sources share, with a column for each. */
export async function openTable(sources: readonly Source[], shownAs: string): Promise<Table> {
  const Reader = await tableClass(sources[0], shownAs);
  const columns = sources.map((source) => (source.format === "manifest" ? source.column : "text"));
  return new Reader(new LineReader(sources[0].path, shownAs), columns);
}
