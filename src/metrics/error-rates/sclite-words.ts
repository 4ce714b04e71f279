import { foldAsciiCase } from "../../text/case.js";
import type { TextColumn } from "../../text/column.js";
import { respace, type Spacing } from "./preparation.js";

/** sclite's word for no word. */
export const NO_WORD = "@";

export const asciiSpaces: Spacing = (text) =>
  text
    .split(/[\t-\r ]+/)
    .filter(Boolean)
    .join(" ");

/** sclite ignores a word from its first unescaped `;` on, its backslashes, and a final `*`. */
function asScliteReads(word: string): string {
  const kept = word.split(/(?<!\\);/, 1)[0].replaceAll("\\", "");
  // A word with nothing left still counts, and equals every other such word.
  return kept.length > 1 && kept.endsWith("*") ? kept.slice(0, -1) : kept || ";";
}

/** The rows that hold any of these ASCII characters. */
export function rowsWith(column: TextColumn, characters: string): number[] {
  const { bytes, starts, ends } = column.derive(rowsWith, () => column.packed());
  const whole = bytes.subarray(0, ends.at(-1) ?? 0);
  const codes = [...Buffer.from(characters)].filter((code) => whole.includes(code));
  if (codes.length === 0) return [];
  return [...starts.keys()].filter((row) =>
    codes.some((code) => bytes.subarray(starts[row], ends[row]).includes(code)),
  );
}

/** A text's words in sclite's sense, `NO_WORD` included. */
export function wordsIn(text: string): string[] {
  const spaced = asciiSpaces(text).replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return spaced === "" ? [] : spaced.split(" ").map(asScliteReads);
}

/** The same for a whole column, without `NO_WORD`. Only the rows with a special character are decoded. */
export function toWords(column: TextColumn): TextColumn {
  return column.derive(toWords, () => {
    const reread = (row: number): [number, string] => [
      row,
      wordsIn(column.at(row))
        .filter((word) => word !== NO_WORD)
        .join(" "),
    ];
    return respace(foldAsciiCase(column), asciiSpaces).with(new Map(rowsWith(column, "@;*\\").map(reread)));
  });
}
