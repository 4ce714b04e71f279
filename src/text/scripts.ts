import { SPACE } from "./whitespace.js";

// The insides of character classes, for patterns with the `u` flag.

/** The length mark belongs to no script, but is written with kana. */
const HAN_OR_KANA = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ーｰ";

/** The scripts that are written without spaces between words. */
export const UNSPACED = `${HAN_OR_KANA}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}\\p{sc=Mymr}`;

/** Matches each Han or kana character with its marks, and each word of another script. */
export const mixedTokens = (): RegExp => new RegExp(`[${HAN_OR_KANA}][\\p{M}ﾞﾟ]*|[^${HAN_OR_KANA}${SPACE}]+`, "gu");
