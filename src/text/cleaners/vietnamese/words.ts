import { normalize } from "../../normalize.js";
import { SPACE } from "../../whitespace.js";
import { WORD } from "../unicode.js";
import { linkEnds } from "./links.js";

const VOWEL_AND_TONE = /[aăâeêioôơuưyAĂÂEÊIOÔƠUƯY][\u0300\u0301\u0303\u0309\u0323]/g;
const EARLY_TONE = /[òóõỏọ][ae]|[ùúũủụ]y|[ÒÓÕỎỌ][AE]|[ÙÚŨỦỤ]Y/g;
const EARLY_TONE_IN_MIXED_CASE = /[òóõỏọ][AE]|[ùúũủụ]Y|[ÒÓÕỎỌ][ae]|[ÙÚŨỦỤ]y/g;

const DIGIT = "\\p{Nd}";
const date = (separator: string): string => `${DIGIT}{1,2}${separator}${DIGIT}{1,2}(?:${separator}${DIGIT}+)?`;
const NUMBER = `${DIGIT}+(?:[.,_]${DIGIT}+)+`;
const TOKEN = new RegExp(`(==>|->|\\.\\.\\.|>>|=\\)\\))|${date("/")}|${date("-")}|${NUMBER}|${WORD}+|[^]`, "uy");
// Without a bound, a token of many megabytes would overflow the pattern matcher's stack.
const PIECE = new RegExp(`[^${SPACE}]{1,${2 ** 20}}`, "gu");

function moveTone(vowels: string): string {
  const [first, tone, second] = vowels.normalize("NFD");
  return (first + second + tone).normalize("NFC");
}

/** Puts the tone mark of oa, oe and uy on the second vowel: "hòa" becomes "hoà". */
function placeTones(text: string): string {
  return text
    .replace(VOWEL_AND_TONE, (vowel) => vowel.normalize("NFC"))
    .replace(EARLY_TONE, moveTone)
    .replaceAll("aó", "áo")
    .replace(EARLY_TONE_IN_MIXED_CASE, moveTone);
}

/** Sets punctuation apart, except within arrows, links, dates and numbers. */
function separate(piece: string): string {
  if (!/[^a-zà-öø-ưạ-ỹ]/.test(piece)) return piece;
  const links = /[.:]./.test(piece) ? linkEnds(piece) : undefined;
  const tokens: string[] = [];
  for (let start = 0; start < piece.length; ) {
    TOKEN.lastIndex = start;
    const isArrowOrEllipsis = TOKEN.exec(piece)?.[1] !== undefined;
    const end = (!isArrowOrEllipsis && links?.[start]) || TOKEN.lastIndex;
    tokens.push(piece.slice(start, end));
    start = end;
  }
  return tokens.join(" ");
}

/** `vietnamese_cleaner` of espnet_tts_frontend. */
export function clean(text: string): string {
  const pieces = normalize(placeTones(text).toLowerCase(), "NFC").match(PIECE) ?? [];
  return pieces.map(separate).join(" ");
}
