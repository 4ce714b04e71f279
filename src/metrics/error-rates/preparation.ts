import { TextColumn } from "../../text/column.js";
import { survey } from "../../text/survey.js";
import { tidy } from "../../text/tidy.js";
import { collapseSpaces, SPACE, strip } from "../../text/whitespace.js";

/** A change of text, with a key under which metrics that make the same change share its result. */
export interface Rewrite {
  key: string;
  apply(text: string): string;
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
    column.with(new Map([...changed.keys()].map((row) => [row, spacing(column.at(row))]))),
  );
}

export function eachSide({ ref, hyp }: Pair, change: (column: TextColumn) => TextColumn): Pair {
  return { ref: change(ref), hyp: change(hyp) };
}

/** A hypothesis that equals its reference is not rewritten a second time. */
export function rewritePair(pair: Pair, { key, apply }: Rewrite): Pair {
  const ref = pair.ref.derive(key, (column) => TextColumn.keeping(column.strings().map((text) => apply(text))));
  const hyp = pair.hyp.derive(key, (column) => {
    const [before, after] = [pair.ref.strings(), ref.strings()];
    return TextColumn.keeping(column.strings().map((text, row) => (text === before[row] ? after[row] : apply(text))));
  });
  survey(hyp, ref);
  return { ref, hyp };
}

/** ESPnet3 scores an empty text as a full stop. */
export function fillEmptyRows(column: TextColumn): TextColumn {
  return column.derive(fillEmptyRows, () => {
    const fills = new Map<number, string>();
    for (let row = 0; row < column.length; row++) if (column.starts[row] === column.ends[row]) fills.set(row, ".");
    return column.with(fills);
  });
}
