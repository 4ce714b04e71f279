import { isFolder } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { plural } from "../../support/numbers.js";
import { shownPath } from "../../support/paths.js";
import { columnsError, ID_COLUMNS, missingColumn, presentIn, USUAL_COLUMNS } from "../column-names.js";
import { FOLDER, type Format, formatByEnding, formatNamed } from "../formats.js";
import type { Source } from "../source.js";
import type { TableHead } from "../table.js";
import type { GivenFile, GivenFiles } from "./files.js";
import type { Sample } from "./sniff.js";

/** How one of the given files is read. */
export interface Layout {
  source: Source;
  shownAs: string;
  title: string;
  rows: Format["rows"];
  /** For a table. */
  head?: TableHead;
}

/** A file of words with no sign of ids. The other file decides how it is read. */
interface Undecided {
  file: GivenFile;
  sample: Sample;
}

const layoutAs = ({ path, copy }: GivenFile, shownAs: string, { name, title, rows }: Format): Layout => ({
  source: { format: name, path, copy },
  shownAs,
  title,
  rows,
});

async function layoutOf(file: GivenFile, columns: readonly string[], root: string): Promise<Layout | Undecided> {
  const shownAs = shownPath(root, file.path);
  const path = file.copy ?? file.path;
  if (isFolder(path)) {
    const source = { format: FOLDER, path, memberFormat: file.format };
    return { source, shownAs, title: "one text a file", rows: "ids" };
  }
  const sampled = async (): Promise<Sample> => new (await import("./sniff.js")).Sample(path, shownAs);
  let name = file.format ?? formatByEnding(file.path)?.name;
  if (name === undefined) {
    const sample = await sampled();
    name = sample.format();
    if (name === undefined) return { file, sample };
  }
  const format = formatNamed(name);
  const known = [...columns, ...USUAL_COLUMNS];
  const head = (await format.load()).head?.({ path, shownAs, columns: known.map((each) => ({ name: each })) });
  const hasKnownName = presentIn(head?.names ?? [], known).length > 0;
  if (name === "tsv" && (await sampled()).isHeaderless(hasKnownName)) {
    return layoutAs(file, shownAs, formatNamed("tabbed"));
  }
  if (head?.names.length === 0) throw new InputError(`${shownAs} is empty. Run again whatever wrote it.`);
  if (head && !hasKnownName) {
    const remedy =
      "Choose with --ref_column and --hyp_column. If that is a title or a row, add a header such as id,text.";
    throw columnsError(`${shownAs}: no column has a usual name.`, head.names, remedy);
  }
  return { ...layoutAs(file, shownAs, format), head };
}

const idColumnsIn = ({ head }: Layout): string[] => (head ? presentIn(head.names, ID_COLUMNS) : []);

function decided(own: Layout | Undecided, other: Layout | Undecided | undefined, isByRow: boolean): Layout {
  if (!("sample" in own)) return own;
  const { file, sample } = own;
  const as = (name: string): Layout => layoutAs(file, sample.shownAs, formatNamed(name));
  if (other === undefined || isByRow) return as("lines");
  if ("sample" in other) {
    if (sample.couldShareIdsWith(other.sample)) throw sample.eitherWay();
    return as("lines");
  }
  if (other.rows === "whole" || (other.head?.isSingle && idColumnsIn(other).length === 0)) return as("text");
  // The join then shows whether the first words are the other file's ids.
  return as(other.rows === "ids" && sample.firstWordsDiffer ? "scp" : "lines");
}

function withIdColumns(layouts: Layout[], asked: string | undefined): Layout[] {
  const tables = layouts.filter(({ head }) => head);
  if (asked !== undefined && (asked === "row" ? layouts.some(({ rows }) => rows === "ids") : tables.length === 0)) {
    const { shownAs } = layouts.find(({ rows }) => rows === "ids") ?? layouts[0];
    throw new InputError(`--id_column does not apply to ${shownAs}, which is no table. Drop the flag.`);
  }
  const shared = ID_COLUMNS.find((name) => tables.every((table) => idColumnsIn(table).includes(name)));
  return layouts.map((layout) => {
    const { head, source, shownAs } = layout;
    if (!head) return layout;
    if (asked !== undefined && asked !== "row" && presentIn(head.names, [asked]).length === 0) {
      throw missingColumn(asked, head.names, shownAs, "Name another with --id_column.");
    }
    const idColumn = asked === "row" ? null : (asked ?? shared ?? idColumnsIn(layout)[0] ?? null);
    return { ...layout, source: { ...source, idColumn, hasLooseIds: layouts.length === 1 } };
  });
}

const hasIds = ({ rows, source }: Layout): boolean => rows === "ids" || typeof source.idColumn === "string";

function refuseUnpaired(layouts: Layout[]): void {
  const [keyed, plain] = [layouts.find(hasIds), layouts.find((layout) => !hasIds(layout))];
  if (!keyed || !plain) return;
  const remedy = keyed.head
    ? "Add ids, or pass --id_column row to pair the rows in order."
    : "Give both files ids, or say how to read them with --input_format.";
  throw new InputError(
    `${keyed.shownAs} has ids (${keyed.title}), and ${plain.shownAs} has none (${plain.title}), so their rows cannot be paired. ${remedy}`,
  );
}

/** Blank lines at the end of only one file are no rows. Any other difference in length would shift the pairs. */
async function withRowCounts(layouts: Layout[]): Promise<Layout[]> {
  if (layouts.length < 2 || layouts.some(({ rows }) => rows !== "order")) return layouts;
  const { countLines } = await import("../plain-lines.js");
  const counts = layouts.map(({ source, shownAs }) => countLines(source.copy ?? source.path, shownAs));
  const rowCount = Math.min(...counts.map(({ all }) => all));
  if (counts.some(({ filled }) => filled > rowCount)) {
    const [ref, hyp] = layouts.map(({ shownAs }, at) => `${shownAs} has ${plural(counts[at].all, "line")}`);
    throw new InputError(
      `${ref} and ${hyp}. Plain lines are paired in order, so the counts must agree: write an empty line for an empty text. If each file is one transcript, pass --input_format text.`,
    );
  }
  return layouts.map((layout) => ({ ...layout, source: { ...layout.source, rowCount } }));
}

/** How to read the references' file and the hypotheses', or the one table. `columns` are any that are wanted by name. */
export async function layoutsOf(files: GivenFiles, columns: readonly string[], root: string): Promise<Layout[]> {
  const { ref, hyp, idColumn } = files;
  const found: (Layout | Undecided)[] = [];
  for (const file of ref ? [ref, hyp] : [hyp]) found.push(await layoutOf(file, columns, root));
  const formats = found.map((each, at) => decided(each, found[1 - at], idColumn === "row"));
  if (!ref && !formats[0].head) {
    throw new InputError(
      `${formats[0].shownAs} is no table with a column for each side. Name the references too, as "score REF HYP" or --ref.`,
    );
  }
  const layouts = withIdColumns(formats, idColumn);
  refuseUnpaired(layouts);
  return withRowCounts(layouts);
}
