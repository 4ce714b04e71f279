import { gapOf, type View } from "../data.js";
import type { Column } from "./readings.js";

/** Scripts that put no spaces between words. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]`;
const IN_WORD = String.raw`(?!${UNSPACED})[\p{L}\p{M}\p{N}]`;
const [isUnspaced, isInWord] = [UNSPACED, IN_WORD].map((source) => new RegExp(source, "u"));
/** SentencePiece's sign for the space before a word. */
const WORD_START = "▁";

/** Texts are searched decomposed, since a token decomposes the same alone as among others. */
export const searchable = (text: string): string => text.normalize("NFD");

/** Matches whole words in any letter case, where `*` stands for any part of a word. Undefined for an empty search. */
export function patternOf(search: string): RegExp | undefined {
  const typed = searchable(search.replaceAll(WORD_START, " ").trim().replace(/\s+/g, " "));
  const letters = [...(typed.replace(/^\*+|\*+$/g, "") || typed)];
  if (letters.length === 0) return undefined;
  const parts = letters.map((letter, at) => {
    if (letter === "*" && /[^*]/.test(typed)) return letters[at - 1] === "*" ? "" : `(?:${IN_WORD})*`;
    // A metric may set each character of such a script apart.
    const mayBeApart = at > 0 && [letter, letters[at - 1]].some((each) => isUnspaced.test(each));
    return `${mayBeApart ? " ?" : ""}${letter === " " ? " +" : letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")}`;
  });
  // Looking behind only after the first letter lets the engine skip to it.
  if (!typed.startsWith("*") && isInWord.test(letters[0])) parts[0] += `(?<!${IN_WORD}.)`;
  if (!typed.endsWith("*")) parts.push(isInWord.test(letters[letters.length - 1]) ? `(?!${IN_WORD})` : "(?!\\p{Mn})");
  return new RegExp(parts.join(""), "giu");
}

export const isIn = (text: string, pattern: RegExp): boolean => text.search(pattern) >= 0;

/** The reference (0) or the hypothesis (1) of some columns. */
export interface Line {
  text: string;
  /** For each match, the first and the last column that it touches. */
  find(pattern: RegExp): [first: number, last: number][];
}

export function lineOf(columns: Pick<Column, "pair">[], side: 0 | 1, unit: View["unit"]): Line {
  const inPieces = unit === "word" && columns.some(({ pair }) => pair[side]?.startsWith(WORD_START));
  const gap = inPieces ? "" : gapOf(unit);
  const tokens = columns.map(({ pair }) => (pair[side] === null ? "" : pair[side] + gap));
  const text = searchable(tokens.join("")).replaceAll(WORD_START, " ");
  return {
    text,
    find(pattern: RegExp): [number, number][] {
      let column = -1;
      let end = 0;
      const columnAt = (offset: number): number => {
        while (end <= offset) end += searchable(tokens[++column]).length;
        return column;
      };
      return Array.from(text.matchAll(pattern), ({ index, 0: found }) => [
        columnAt(index),
        columnAt(index + found.length - 1),
      ]);
    },
  };
}
