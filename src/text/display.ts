import { eastAsianWidth } from "get-east-asian-width";
import { unicodePattern } from "../support/pattern.js";

/** Marks, format characters, and the Hangul vowels and finals that join the letter before them. */
const TAKES_NO_ROOM = unicodePattern(String.raw`[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]`);
/** Width + 1 by code point, filled as they are met. */
const widths = new Uint8Array(0x110000);

/** The terminal columns that a code point takes. */
export function widthOf(codePoint: number): number {
  if (codePoint < 0x300) return 1;
  if (widths[codePoint] === 0) {
    widths[codePoint] = 1 + (TAKES_NO_ROOM().test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint));
  }
  return widths[codePoint] - 1;
}

export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text) width += widthOf(character.codePointAt(0) ?? 0);
  return width;
}

export const isControl = (codePoint: number): boolean => codePoint < 0x20 || (codePoint >= 0x7f && codePoint < 0xa0);

/** Replaces each character that a terminal would obey by a visible one of the same width. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being replaced
  return text.replace(/[\x00-\x1f\x7f-\x9f]/g, (control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
  );
}

/** The start of a text, with an ellipsis if it goes on. */
export const clipped = (text: string, longest: number): string =>
  (text.length > longest ? `${text.slice(0, longest)}…` : text).toWellFormed();
