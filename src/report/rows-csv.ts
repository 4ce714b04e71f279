import type { Comparison } from "../compare/comparison.js";
import { mainCauses } from "../compare/explain/causes.js";
import { hasTexts, readTexts } from "../compare/explain/row-texts.js";
import type { Utterances } from "../inputs/utterances.js";
import type { MeasuredRows } from "../run/run.js";
import { groupBy } from "../support/arrays.js";
import { InputError } from "../support/errors.js";
import type { Redactor } from "../support/redactor.js";
import type { CsvCell } from "./csv.js";
import { csvLine } from "./csv.js";
import type { RowColumn } from "./row-columns.js";
import { attributeColumns, metricColumns } from "./row-columns.js";

const ROWS_AT_ONCE = 1000;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
const FIRST_HEADINGS = ["test_set", "id"];
/** How the text of every file of rows starts. */
export const ROWS_MARK = `${csvLine(FIRST_HEADINGS)},`;

/** The rows must be asked for in order, since the file is read once. */
function textColumns(rows: MeasuredRows): { columns: RowColumn[]; close(): void } {
  const texts = readTexts(rows);
  let next: ReturnType<typeof texts.next> | undefined;
  const column = (heading: "ref" | "hyp"): RowColumn => ({
    heading,
    utterances: rows.utterances,
    at(row: number): CsvCell {
      while (!next || (!next.done && next.value.row < row)) next = texts.next();
      return !next.done && next.value.row === row ? next.value[heading] : undefined;
    },
  });
  return { columns: [column("ref"), column("hyp")], close: () => void texts.return(undefined) };
}

/** The kinds of columns, in their order. */
const PARTS = ["figures", "cause", "attributes", "texts"] as const;

interface Sheet {
  testSet: string;
  /** Metrics that read other files may have the rows in another order, or other rows. */
  lists: Utterances[];
  columns: Record<(typeof PARTS)[number], RowColumn[]>;
  close(): void;
}

function sheetOf(testSet: string, comparisons: Comparison[], showsText: boolean): Sheet {
  const scores = comparisons.map(({ score }) => score);
  const measured = scores.flatMap(({ measurement }) => measurement.rows ?? []);
  const withText = showsText ? measured.find(hasTexts) : undefined;
  const texts = withText && textColumns(withText);
  const lists = [...new Set([...(withText ? [withText] : []), ...measured].map(({ utterances }) => utterances))];
  const cause = scores.flatMap((score) => {
    const [at, utterances] = [mainCauses(score), score.measurement.rows?.utterances];
    return at && utterances ? { heading: "cause", utterances, at } : [];
  });
  const attributes = lists.flatMap(attributeColumns);
  const columns = {
    figures: [...groupBy(comparisons, ({ score }) => score.measurement).values()].flatMap(metricColumns),
    cause: cause.slice(0, 1),
    attributes,
    texts: texts?.columns ?? [],
  };
  return { testSet, lists, columns, close: () => texts?.close() };
}

function* rowsOf({ testSet, lists }: Sheet, columns: (RowColumn | undefined)[]): Generator<CsvCell[]> {
  for (const [at, list] of lists.entries()) {
    const earlier = lists.slice(0, at);
    for (let row = 0; row < list.ids.size; row++) {
      if (earlier.some(({ ids }) => ids.findFrom(list.ids, row) >= 0)) continue;
      const cells = columns.map((column) => {
        const own = column?.utterances === list ? row : (column?.utterances.ids.findFrom(list.ids, row) ?? -1);
        return own < 0 ? undefined : column?.at(own);
      });
      yield [testSet, list.ids.at(row), ...cells];
    }
  }
}

/** An attribute may be named as another column is. */
const distinctly = (headings: string[]): string[] =>
  headings.map((heading, at) => (headings.indexOf(heading) < at ? `${heading}_${at + 1}` : heading));

/**
 * The rows file, piece by piece: a line for each utterance, with its figures, cause and attributes.
 * It has been through the redactor, and has text only where that shows transcripts.
 */
export function* rowsCsv(comparisons: readonly Comparison[], redactor: Redactor): Generator<string> {
  const withRows = comparisons.filter(({ score }) => score.measurement.rows?.table);
  if (withRows.length === 0)
    throw new InputError(
      "--rows needs numbers for each utterance, and no metric of this run has any. Drop the option.",
    );
  const sheets = [...groupBy(withRows, ({ score }) => score.testSet)].map(([testSet, ofTestSet]) =>
    sheetOf(testSet, ofTestSet, redactor.showsTranscripts),
  );
  const layout = PARTS.flatMap((part) => {
    const headings = new Set(sheets.flatMap(({ columns }) => columns[part].map(({ heading }) => heading)));
    return [...headings].map((heading) => ({ part, heading }));
  });
  const lines = (rows: CsvCell[][]): string =>
    redactor
      .maskJson(rows)
      .map((cells) => `${csvLine(cells)}\n`)
      .join("");
  yield BYTE_ORDER_MARK + lines([distinctly([...FIRST_HEADINGS, ...layout.map(({ heading }) => heading)])]);
  for (const sheet of sheets) {
    const columns = layout.map(({ part, heading }) => sheet.columns[part].find((it) => it.heading === heading));
    const batch: CsvCell[][] = [];
    try {
      for (const cells of rowsOf(sheet, columns)) if (batch.push(cells) === ROWS_AT_ONCE) yield lines(batch.splice(0));
    } finally {
      sheet.close();
    }
    yield lines(batch);
  }
}
