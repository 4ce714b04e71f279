import { CLOSE, NOTHING, OPEN, OR } from "../../align/alternation.js";
import { Edits } from "../../align/edits.js";
import { alignSclite } from "../../align/sclite.js";
import { foldAsciiCase } from "../../text/case.js";
import { TextColumn } from "../../text/column.js";
import { RowError } from "../errors.js";
import { eachSide, type Pair, respace, rewritePair, type Spacing } from "./preparation.js";
import { MAX_TOKENS } from "./scorer.js";
import { cleanPair, type Prepared, type Scoring, type Tokenising } from "./scoring.js";

const MARKERS: Record<string, number> = { "{": OPEN, "/": OR, "}": CLOSE };
const MOST_NESTED = 30;

const asciiSpaces: Spacing = (text) =>
  text
    .split(/[\t-\r ]+/)
    .filter(Boolean)
    .join(" ");

/** sclite reads `@` as no word, ignores a word from its `;` on, and drops a final `*`. */
function asScliteReads(word: string): string {
  const kept = word.includes(";") ? word.slice(0, word.indexOf(";")) || word : word;
  return kept === "@" ? "" : kept.length > 1 && kept.endsWith("*") ? kept.slice(0, -1) : kept;
}

function rowsWith(column: TextColumn, characters: string): number[] {
  const { bytes, starts, ends } = column.packed();
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, ends.at(-1) ?? 0);
  const codes = [...Buffer.from(characters)].filter((code) => whole.includes(code));
  if (codes.length === 0) return [];
  const has = (row: number): boolean => codes.some((code) => bytes.subarray(starts[row], ends[row]).includes(code));
  return [...starts.keys()].filter(has);
}

/** Text as words in sclite's sense. */
function toWords(column: TextColumn): TextColumn {
  return column.derive(toWords, () => {
    const folded = respace(foldAsciiCase(column), asciiSpaces);
    const reread = (row: number): [number, string] => [
      row,
      asciiSpaces(folded.at(row).split(" ").map(asScliteReads).join(" ")),
    ];
    return folded.with(new Map(rowsWith(folded, "@;*").map(reread)));
  });
}

/** Splits a reference into markers and the stretches of text between them. */
function parseAlternations(text: string, refuse: (reason: string) => Error): (string | number)[] {
  const parts: (string | number)[] = [];
  let depth = 0;
  let stretch = "";
  for (const piece of text.split(/([{/}])/)) {
    if (!Object.hasOwn(MARKERS, piece) || (piece === "/" && depth === 0)) {
      stretch += piece;
      continue;
    }
    const isEmptyBranch = piece !== "{" && stretch.trim() === "" && parts.at(-1) !== CLOSE;
    if (piece === "}" && depth === 0) throw refuse("a } has no { before it");
    if (isEmptyBranch) throw refuse("a branch is empty");
    depth += piece === "{" ? 1 : piece === "}" ? -1 : 0;
    if (depth > MOST_NESTED) throw refuse(`it is nested more than ${MOST_NESTED} deep`);
    parts.push(stretch, MARKERS[piece]);
    stretch = "";
  }
  if (depth > 0) throw refuse("a { is not closed");
  return [...parts, stretch];
}

/** Aligns a reference that has alternations. Returns the words on the best path, and the errors along it. */
function choosePath(text: string, hypText: string, row: number, how: Tokenising): [string, Int32Array] {
  const refuse = (reason: string): RowError =>
    new RowError("ref", row, `the alternation is malformed: ${reason}. Write it as { a / b / @ }.`);
  const parts = parseAlternations(text, refuse);
  // Cleaners would take the braces for punctuation, so they see each stretch by itself.
  const stretches = parts.map((part) => (typeof part === "string" ? (how.clean?.apply(part) ?? part) : ""));
  const words = toWords(TextColumn.from(stretches)).strings();
  const vocabulary = new Map<string, number>();
  const idsOf = (line: string): number[] =>
    (line === "" ? [] : line.split(" ")).map(
      (word) => vocabulary.get(word) ?? vocabulary.set(word, vocabulary.size).size - 1,
    );
  const ref = Int32Array.from(
    parts.flatMap((part, at) => {
      if (typeof part === "number") return [part];
      const isWholeBranch =
        [OPEN, OR].includes(parts[at - 1] as number) && [OR, CLOSE].includes(parts[at + 1] as number);
      return isWholeBranch && words[at] === "" ? [NOTHING] : idsOf(words[at]);
    }),
  );
  const hyp = Int32Array.from(idsOf(hypText));
  if (Math.max(ref.length, hyp.length) > MAX_TOKENS)
    throw new RowError("ref", row, "the utterance is too long. Split it.");
  const edits = new Edits();
  const length = alignSclite(ref, ref.length, hyp, hyp.length, edits);
  const spellings = [...vocabulary.keys()];
  return [Array.from(ref.subarray(0, length), (id) => spellings[id]).join(" "), edits.list.slice(0, edits.count)];
}

/** NIST sclite's rules. Alternatives are chosen by the alignment of the words, whatever the metric's tokens. */
export const sclite: Scoring = {
  align: alignSclite,
  prepare(pair: Pair, how: Tokenising): Prepared {
    const cleaned = cleanPair(pair, how);
    const { ref, hyp } = eachSide(cleaned, toWords);
    const paths = rowsWith(pair.ref, "{}").map(
      (row) => [row, ...choosePath(pair.ref.at(row), hyp.at(row), row, how)] as const,
    );
    const words = { ref: ref.with(new Map(paths.map(([row, text]) => [row, text]))), hyp };
    if (how.cut) return { ...eachSide(rewritePair(words, how.cut), (column) => respace(column, asciiSpaces)), cleaned };
    const aligned = how.unit === "word" ? new Map(paths.map(([row, , edits]) => [row, edits])) : undefined;
    return { ...words, cleaned, aligned };
  },
};
