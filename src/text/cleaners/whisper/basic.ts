import { SPACE } from "../../whitespace.js";
import { normalize } from "../unicode.js";
import { dropAsides } from "./asides.js";

const GAP = `[\\p{M}\\p{S}\\p{P}${SPACE}]`;
const GAP_TO_CLOSE = new RegExp(`${GAP}{2,}|(?! )${GAP}`, "gu");

/** Whisper's `BasicTextNormalizer`. Like the original, it breaks words at every combining mark. */
export function clean(text: string): string {
  return normalize(dropAsides(text.toLowerCase()), "NFKC").replace(GAP_TO_CLOSE, " ").toLowerCase();
}
