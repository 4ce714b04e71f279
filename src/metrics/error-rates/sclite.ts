import { NOTHING } from "../../align/alternation.js";
import { Edits } from "../../align/edits.js";
import { alignSclite } from "../../align/sclite.js";
import { RowError } from "../errors.js";
import { parseAlternations } from "./alternations.js";
import { eachSide, type Pair, respace, rewritePair } from "./preparation.js";
import { asciiSpaces, NO_WORD, rowsWith, toWords, wordsIn } from "./sclite-words.js";
import { checkLength } from "./scorer.js";
import { cleanPair, type Prepared, type ScoringRules, type Tokenising } from "./scoring.js";

/** Aligns a reference that has alternations. Returns the words on the best path, and the errors along it. */
function choosePath(text: string, hypText: string, row: number, { clean }: Tokenising): [string, Int32Array] {
  const vocabulary = new Map<string, number>();
  const idOf = (word: string): number =>
    word === NO_WORD ? NOTHING : (vocabulary.get(word) ?? vocabulary.set(word, vocabulary.size).size - 1);
  // Cleaners would take the braces for punctuation, so they see each stretch by itself.
  const idsIn = (stretch: string): number[] => {
    if (stretch.trim() === NO_WORD) return [NOTHING];
    const words = wordsIn(clean ? clean.apply(stretch) : stretch);
    return words.length === 0 && stretch.trim() !== "" ? [NOTHING] : words.map(idOf);
  };
  const refuse = (reason: string): RowError =>
    new RowError("ref", row, `the alternation is malformed: ${reason}. Write it as { a / b / @ }.`);
  const ref = Int32Array.from(
    parseAlternations(text, refuse).flatMap((part) => (typeof part === "number" ? part : idsIn(part))),
  );
  const hyp = Int32Array.from(hypText === "" ? [] : hypText.split(" "), idOf);
  checkLength(ref.length, "ref", row);
  checkLength(hyp.length, "hyp", row);
  const edits = new Edits();
  const length = alignSclite(ref, ref.length, hyp, hyp.length, edits);
  const spellings = [...vocabulary.keys()];
  return [Array.from(ref.subarray(0, length), (id) => spellings[id]).join(" "), edits.list.slice(0, edits.count)];
}

/** NIST sclite's rules. Alternatives are chosen by the alignment of the words, whatever the metric's tokens. */
export const sclite: ScoringRules = {
  align: alignSclite,
  prepare(pair: Pair, how: Tokenising): Prepared {
    const cleaned = cleanPair(pair, how);
    const { ref, hyp } = eachSide(cleaned, toWords);
    for (const row of rowsWith(hyp, "{")) {
      throw new RowError(
        "hyp",
        row,
        "sclite would read this { as an alternation, which only references may have. Remove it.",
      );
    }
    // A lone @ is no word, but it moves sclite's ties.
    const paths = rowsWith(pair.ref, how.clean ? "{}" : "{}@").map(
      (row) => [row, ...choosePath(pair.ref.at(row), hyp.at(row), row, how)] as const,
    );
    const words = { ref: ref.with(new Map(paths.map(([row, text]) => [row, text]))), hyp };
    if (how.cut) return { ...eachSide(rewritePair(words, how.cut), (column) => respace(column, asciiSpaces)), cleaned };
    const aligned = how.unit === "word" ? new Map(paths.map(([row, , edits]) => [row, edits])) : undefined;
    return { ...words, cleaned, aligned };
  },
};
