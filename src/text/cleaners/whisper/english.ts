import { normalize } from "../../normalize.js";
import { collapseSpaces, SPACE, strip } from "../../whitespace.js";
import { NOT_ASCII, WORD } from "../unicode.js";
import { dropAsides } from "./asides.js";
import { expandContractions } from "./contractions.js";
import { readNumbers } from "./number-reader.js";
import { isPlain, NUMBER_WORDS } from "./number-words.js";
import { sieve } from "./sieve.js";
import { AMERICAN } from "./spellings.js";

/** Letters whose diacritic or ligature Unicode does not decompose. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ æ: "ae", œ: "oe", ø: "o", ß: "ss", đ: "d", ð: "d", þ: "th", ł: "l" },
  ...{ Æ: "AE", Œ: "OE", Ø: "O", ẞ: "SS", Đ: "D", Ð: "D", Þ: "th", Ł: "L" },
};
const DIACRITIC = new RegExp(`[\\p{Mn}${Object.keys(PLAIN_LETTERS).join("")}]`, "gu");
const SYMBOL_BEYOND_ASCII = /(?![\0-\x7f¢€£])[\p{M}\p{S}\p{P}]/gu;
// Spaces, and ASCII's symbols other than . % $
const GAP = `[${SPACE}!-#&-\\-/:-@[-\`{-~]`;
const GAP_TO_CLOSE = new RegExp(`${GAP}{2,}|(?! )${GAP}`, "g");

const AND_A_HALF = new RegExp(`(?<!${WORD})and a half(?!${WORD})`, "u");
const DETACHED_SUFFIX = new RegExp(`([0-9]) (st|nd|rd|th|s)(?!${WORD})`, "gu");
const UNITS_AND_CENTS = new RegExp(`([€£$][0-9]+) (?:and )?¢([0-9]{1,2})(?!${WORD})`, "gu");
const ONLY_CENTS = new RegExp(`[€£$]0.([0-9]{1,2})(?!${WORD})`, "gu");
const LONE_ONE = new RegExp(`(?<!${WORD})1(?=s?(?!${WORD}))`, "gu");

/** Leaves letters, digits and the symbols of numbers, with single spaces between them. */
function dropSymbols(text: string): string {
  const joined = text.replace(/(\p{Nd}),(\p{Nd})/gu, "$1$2").replace(/\.([^0-9]|$)/g, " $1");
  const plain = NOT_ASCII.test(joined)
    ? normalize(joined, "NFKD")
        .replace(DIACRITIC, (character) => PLAIN_LETTERS[character] ?? "")
        .replace(SYMBOL_BEYOND_ASCII, " ")
    : joined;
  return strip(plain.replace(GAP_TO_CLOSE, " "));
}

/** "and a half" becomes "point five" after a number word. With nothing before it, Whisper drops it. */
function readHalves(text: string): string {
  if (!text.includes("and a half")) return text;
  const parts = text.split(AND_A_HALF).map(strip);
  const withHalf = (part: string): string => {
    const isAfterNumber = isPlain(part.slice(part.lastIndexOf(" ") + 1), "zero", "unit", "ten", "scale");
    return `${part} ${isAfterNumber ? "point five" : "and a half"}`;
  };
  return parts
    .map((part, index) => (part && index < parts.length - 1 ? withHalf(part) : part))
    .filter(Boolean)
    .join(" ");
}

/** "mp3" becomes "mp 3", but "3rd" and "3 rd" end as one word. */
function detachDigits(text: string): string {
  if (!/[0-9]/.test(text)) return text;
  return text.replace(/[a-z](?=[0-9])|[0-9](?=[a-z])/g, "$& ").replace(DETACHED_SUFFIX, "$1$2");
}

const rewriteWords = sieve([...NUMBER_WORDS.keys(), ...AMERICAN.keys()], (words) =>
  readNumbers(words).map((word) => AMERICAN.get(word) ?? word),
);

function tidyNumbers(text: string): string {
  if (!/[1.%$¢€£]/.test(text)) return text;
  const tidy = text
    .replace(UNITS_AND_CENTS, (_, units: string, cents: string) => `${units}.${cents.padStart(2, "0")}`)
    .replace(ONLY_CENTS, (_, cents: string) => `¢${Number(cents)}`)
    .replace(LONE_ONE, "one")
    .replace(/[.$¢€£]([^0-9])/g, " $1")
    .replace(/([^0-9])%/g, "$1 ");
  return collapseSpaces(tidy);
}

/** Whisper's `EnglishTextNormalizer`, oddities included. It is not idempotent. */
export function clean(text: string): string {
  const plain = dropSymbols(expandContractions(dropAsides(text.toLowerCase())));
  return tidyNumbers(rewriteWords(detachDigits(readHalves(plain))));
}
