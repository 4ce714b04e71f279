import { unicodePattern } from "../../support/pattern.js";
import { normalize } from "../normalize.js";
import { UNSPACED } from "../scripts.js";
import { collapseSpaces, strip } from "../whitespace.js";
import { NOT_ASCII } from "./unicode.js";

// Soft hyphens and direction controls, and joiners that have nothing to join.
const INVISIBLE = unicodePattern(
  String.raw`[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<![\p{L}\p{M}\p{S}])[\u200c\u200d]`,
  "g",
);
// Armenian's stress and question marks and Hebrew's acronym mark stand inside a word without dividing it.
const WORD_INTERNAL = /[\u055b\u055c\u055e\u05f4]/g;
// Unicode's punctuation, less the signs that are read aloud, plus accents used as quotes and the zero-width space.
// The bound protects the pattern matcher's stack.
const PUNCTUATION = unicodePattern("(?:(?![%‰‱٪％&＆@＠#＃§])[\\p{P}`´\\u200b]\\ufe0f?){1,4096}", "g");
const UNFOLDED = unicodePattern(String.raw`\p{Changes_When_Casefolded}`, "g");
const LETTER_APOSTROPHE = unicodePattern("(?<=[\\p{L}\\p{M}])ʼ(?=\\p{L})", "g");

const HANGUL = "\\p{sc=Hang}";
const IN_WORD = "[\\p{L}\\p{M}\\p{N}]";

/** Tests a pattern at an index. */
function at(source: string): (text: string, index: number) => boolean {
  const pattern = unicodePattern(source, "y");
  return (text, index) => {
    pattern().lastIndex = index;
    return pattern().test(text);
  };
}

// Each of these is tried where a run of punctuation starts.
const isInNumber = at(`(?<=\\p{Nd})[.,:/٫٬．：]\\p{Nd}|(?<!${IN_WORD})(?:-\\.?|\\.)\\p{Nd}`);
const isAfterUnspaced = at(`(?<=[${UNSPACED}])`);
const isApostrophe = at(`(?<=${IN_WORD})['’‘＇\`´׳]\\p{L}`);
const isCatalanDot = at("(?<=l)·l");
// And these where it ends. Korean attaches particles to a closing quote or bracket.
const isBeforeUnspaced = at(`[${UNSPACED}]|(?<=[\\p{Pe}\\p{Pf}"'])${HANGUL}`);

function replacePunctuation(run: string, start: number, text: string): string {
  const end = start + run.length;
  if (end === text.length || text[end] === " ") return "";
  if (isInNumber(text, start) || isCatalanDot(text, start)) return run;
  // A space here would be a character that unpunctuated text does not have.
  if (isAfterUnspaced(text, start) || isBeforeUnspaced(text, end)) return "";
  return isApostrophe(text, start) ? "'" : " ";
}

/** Unicode's full case folding, except that the Turkish İ becomes a plain i. */
function foldCase(text: string): string {
  const folded = normalize(text, "NFD")
    .toLowerCase()
    .replace(UNFOLDED(), (letter) => letter.toUpperCase().toLowerCase())
    .replaceAll("i\u0307", "i");
  return normalize(folded, "NFC");
}

/** Folds case and drops punctuation in any script, leaving words and numbers whole. */
export function clean(text: string): string {
  const folded = NOT_ASCII.test(text)
    ? foldCase(text.replace(INVISIBLE(), "").replace(WORD_INTERNAL, "")).replace(LETTER_APOSTROPHE(), "'")
    : text.toLowerCase();
  return strip(collapseSpaces(folded.replace(PUNCTUATION(), replacePunctuation)));
}
