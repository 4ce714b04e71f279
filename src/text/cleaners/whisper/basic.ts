import { normalize } from "../../normalize.js";
import { collapseSpaces } from "../../whitespace.js";
import { dropAsides } from "./asides.js";

/** Whisper's `BasicTextNormalizer`. Like the original, it breaks words at every combining mark. */
export function clean(text: string): string {
  const composed = normalize(dropAsides(text.toLowerCase()), "NFKC");
  return collapseSpaces(composed.replace(/[\p{M}\p{S}\p{P}]/gu, " ").toLowerCase());
}
