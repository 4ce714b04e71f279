import type { ByteWriter } from "../../text/byte-writer.js";
import { ColumnBuilder, TextColumn } from "../../text/column.js";
import { overlapOf, SAME } from "../../text/overlap.js";
import { edited, survey } from "../../text/survey.js";
import { tidy } from "../../text/tidy.js";
import { collapseSpaces, SPACE, strip } from "../../text/whitespace.js";

/** A change of text, with a key under which metrics that make the same change share its result. */
export type Rewrite = StringRewrite | ByteRewrite;

export interface StringRewrite {
  key: string;
  apply(text: string): string;
}

interface ByteRewrite {
  key: string;
  /** Writes the new text of a row. */
  write(text: TextColumn, row: number, out: ByteWriter): void;
}

export interface Pair {
  ref: TextColumn;
  hyp: TextColumn;
}

/** A rule for whitespace. Each leaves alone any text that `tidy` leaves alone, so only the other rows are decoded. */
export type Spacing = (text: string) => string;

const SEVERAL_SPACES = new RegExp(`[${SPACE}]{2,}`, "g");

export const singleSpaces: Spacing = (text) => strip(collapseSpaces(text));
/** jiwer's rule for words: a lone tab or no-break space is part of a word. */
export const jiwerSpaces: Spacing = (text) => strip(text).replace(SEVERAL_SPACES, " ");

export function respace(column: TextColumn, spacing: Spacing): TextColumn {
  const { changed } = tidy(column);
  if (changed.size === 0) return column;
  return column.derive(spacing, () =>
    edited(column, new Map([...changed.keys()].map((row) => [row, spacing(column.at(row))]))),
  );
}

export function eachSide({ ref, hyp }: Pair, change: (column: TextColumn) => TextColumn): Pair {
  return { ref: change(ref), hyp: change(hyp) };
}

/** Rows that are the same in the first column of `done` take the text of its second. */
function rewriteStrings(column: TextColumn, { apply }: StringRewrite, done?: TextColumn[]): TextColumn {
  const [before, after] = done?.map((each) => each.strings()) ?? [[], []];
  return TextColumn.keeping(column.strings().map((text, row) => (text === before[row] ? after[row] : apply(text))));
}

function rewriteBytes(column: TextColumn, { write }: ByteRewrite, done?: TextColumn[]): TextColumn {
  const prefixes = done && overlapOf(done[0], column).prefixes;
  const built = new ColumnBuilder(2 * column.size());
  for (let row = 0; row < column.length; row++) {
    if (done && prefixes?.[row] === SAME) built.addRow(done[1], row);
    else {
      write(column, row, built.writer);
      built.endRow();
    }
  }
  return new TextColumn(built.data());
}

/** A hypothesis that equals its reference is not rewritten a second time. */
export function rewritePair(pair: Pair, how: Rewrite): Pair {
  const rewrite = (column: TextColumn, done?: TextColumn[]): TextColumn =>
    column.derive(how.key, () =>
      "apply" in how ? rewriteStrings(column, how, done) : rewriteBytes(column, how, done),
    );
  const ref = rewrite(pair.ref);
  const hyp = rewrite(pair.hyp, [pair.ref, ref]);
  survey(hyp, ref);
  return { ref, hyp };
}

/** ESPnet3 scores an empty text as a full stop. */
export function fillEmptyRows(column: TextColumn): TextColumn {
  return column.derive(fillEmptyRows, () => {
    const fills = new Map<number, string>();
    for (let row = 0; row < column.length; row++) if (column.starts[row] === column.ends[row]) fills.set(row, ".");
    return edited(column, fills);
  });
}
