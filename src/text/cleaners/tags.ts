import { UNSPACED } from "../scripts.js";
import { collapseSpaces, strip } from "../whitespace.js";

// The bound protects the pattern matcher's stack.
const TAGS = /(?:<[^<>]*>|\[[^[\]]*\]){1,4096}/g;
const NEEDS_NO_SPACE = new RegExp(`[${UNSPACED}]`, "u");
const ENDS_A_WORD = /[.,;:!?]/;

/** A tag parts the words around it, but adds no space that the text would not have had. */
function gapFor(tags: string, start: number, text: string): string {
  const [before, after] = [text.charAt(start - 1), text.charAt(start + tags.length)];
  return ENDS_A_WORD.test(after) || NEEDS_NO_SPACE.test(before + after) ? "" : " ";
}

/** Drops `<tags>` and `[tags]`. */
export const clean = (text: string): string => strip(collapseSpaces(text.replace(TAGS, gapFor)));
