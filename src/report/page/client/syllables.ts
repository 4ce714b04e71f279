import type { Column } from "./readings.js";

/** Marks, the Thai and Lao vowel am, Hangul's vowels and finals, and the tones of an emoji. */
const ATTACHES = /[\p{M}\u0e33\u0eb3\u1160-\u11ff]|\p{Emoji_Modifier}|\u200c|\u200d/u;
/** The viramas that join the next consonant to theirs, and the zero-width joiner. */
const JOINS_NEXT = /\u094d|\u09cd|\u0a4d|\u0acd|\u0b4d|\u0c4d|\u0ccd|\u0d4d|\u0dca|\u1039|\u17d2|\u200d/;

/** Whether a character is drawn as one with the one before. `Intl.Segmenter` parts Kannada's conjuncts. */
export const continuesSyllable = (before: string, character: string): boolean =>
  before !== " " && character !== " " && (ATTACHES.test(character) || JOINS_NEXT.test(before));

/** Groups columns of characters so that no syllable of the reference or of the hypothesis is cut. */
export function syllablesOf<T extends Pick<Column, "pair">>(columns: T[]): T[][] {
  const isJoined = new Uint8Array(columns.length);
  for (const side of [0, 1]) {
    let last = { at: -1, character: " " };
    for (const [at, { pair }] of columns.entries()) {
      const character = pair[side];
      if (character === null) continue;
      if (continuesSyllable(last.character, character)) isJoined.fill(1, last.at + 1, at + 1);
      last = { at, character };
    }
  }
  const syllables: T[][] = [];
  for (const [at, column] of columns.entries()) {
    if (isJoined[at]) syllables[syllables.length - 1].push(column);
    else syllables.push([column]);
  }
  return syllables;
}
