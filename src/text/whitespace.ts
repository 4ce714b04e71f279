/** The inside of a character class for what Python calls whitespace; JavaScript's `\s` is a different set. */
export const SPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const ONE_SPACE = new RegExp(`[${SPACE}]`);
const ODD_SPACING = new RegExp(`[${SPACE}]{2,}|(?! )[${SPACE}]`, "g");

/** Python's `str.strip()`. */
export function strip(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** Turns every run of whitespace into one space. */
export function collapseSpaces(text: string): string {
  return text.replace(ODD_SPACING, " ");
}

export function isSpace(codePoint: number): boolean {
  if (codePoint <= 0x20) return codePoint >= 0x1c || (codePoint >= 9 && codePoint <= 13);
  // The ranges spare most scripts the regular expression.
  const isCandidate = codePoint === 0x85 || codePoint === 0xa0 || (codePoint >= 0x1680 && codePoint <= 0x3000);
  return isCandidate && ONE_SPACE.test(String.fromCharCode(codePoint));
}
