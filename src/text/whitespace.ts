/** The inside of a character class for what Python calls whitespace; JavaScript's `\s` is a different set. */
export const SPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const ONE_SPACE = new RegExp(`[${SPACE}]`);
const ODD_SPACING = new RegExp(`[${SPACE}]{2,}|(?! )[${SPACE}]`, "g");

/** Python's `str.strip()`. */
export function strip(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && ONE_SPACE.test(text[start])) start++;
  while (end > start && ONE_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/** Turns every run of whitespace into one space. */
export function collapseSpaces(text: string): string {
  return text.replace(ODD_SPACING, " ");
}
