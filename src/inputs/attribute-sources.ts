import { exists, isFile, nearestBeside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { StringTable } from "../text/string-table.js";
import { HYP_COLUMNS, ID_COLUMNS, presentIn, REF_COLUMNS, TEXT_COLUMNS } from "./column-names.js";
import { formatByEnding, formatNamed, isGzip } from "./formats.js";
import { Join } from "./join.js";
import type { Source } from "./source.js";
import type { Attribute } from "./utterances.js";

/** Slices' names are shown even where transcripts are hidden. */
const LONGEST_VALUE = 100;
const ROWS_AT_ONCE = 4096;
const UNSET = 2 ** 32 - 1;

/** A table, and the names of its columns. */
export interface Columns {
  source: Source;
  names: string[];
}

export const namesText = (name: string): boolean =>
  presentIn([name], [...TEXT_COLUMNS, ...REF_COLUMNS, ...HYP_COLUMNS]).length > 0;

/** Undefined for a file with no named columns. A line with one of the `wanted` names is a header. */
export async function columnsOf(source: Source, wanted: readonly string[], root: string): Promise<Columns | undefined> {
  const { format, path, copy = path } = source;
  const known = format === "manifest" ? formatByEnding(path) : source.column && formatNamed(format);
  if (!known || !isFile(copy)) return undefined;
  const columns = [...wanted, ...ID_COLUMNS].map((name) => ({ name }));
  const head = (await known.load()).head?.({ path: copy, shownAs: shownPath(root, path), columns });
  return head && { source, names: head.names };
}

/** The table of `--metadata`. Its ids are in a column with a usual name, or else in the first. */
export async function openMetadata(path: string, wanted: readonly string[], root: string): Promise<Columns> {
  const shownAs = shownPath(root, path);
  if (!exists(path)) throw new InputError(`${shownAs} does not exist.${nearestBeside(path) || " Check --metadata."}`);
  const table = isGzip(path) ? undefined : await columnsOf({ format: "manifest", path }, wanted, root);
  if (!table?.names.length)
    throw new InputError(`${shownAs}: --metadata takes a table with a header, ending in .csv, .tsv, .jsonl or .json.`);
  return { ...table, source: { ...table.source, idColumn: presentIn(table.names, ID_COLUMNS)[0] ?? table.names[0] } };
}

/** Gives each of these utterances its value. Undefined if the file has none of them, since it is another test set's. */
export async function readAttribute(
  name: string,
  source: Source,
  ids: StringTable,
  root: string,
): Promise<Attribute | undefined> {
  const shownAs = shownPath(root, source.path);
  const ofRow = new Uint32Array(ids.size).fill(UNSET);
  const indexes = new Map<string, number>();
  const file = await Join.open([{ ...source, kind: undefined }], { root });
  try {
    for (let rows = file.read(ROWS_AT_ONCE); rows; rows = file.read(ROWS_AT_ONCE)) {
      const { view, starts, ends } = rows.ids;
      for (const [at, typed] of rows.columns[0].strings().entries()) {
        const exact = ids.find(view, starts[at], ends[at]);
        // A metric that follows sclite has put its ids in lower case.
        const row = exact >= 0 ? exact : ids.findText(rows.ids.at(at).toLowerCase());
        if (row < 0 || (exact < 0 && ofRow[row] !== UNSET)) continue;
        const value = typed.normalize().replace(/\s+/g, " ").trim();
        if (value.length > LONGEST_VALUE) {
          throw new InputError(
            `${shownAs}:${rows.lines[0][at]}: the ${name} has over ${LONGEST_VALUE} characters, so it is no label. Slice by something else.`,
          );
        }
        if (!indexes.has(value)) indexes.set(value, indexes.size);
        ofRow[row] = indexes.get(value) ?? 0;
      }
    }
  } finally {
    file.close();
  }
  if (indexes.size === 0) return undefined;
  const lacking = ofRow.indexOf(UNSET);
  if (lacking < 0) return { names: [...indexes.keys()], ofRow };
  throw new InputError(`${shownAs} has no ${name} for the utterance "${ids.at(lacking)}". Add a row for it.`);
}
