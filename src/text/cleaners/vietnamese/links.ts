import { WORD } from "../unicode.js";

/*
 * The original keeps URLs, domains and e-mail addresses whole with a backtracking pattern, which can take
 * exponential time. These tables give the same matches: each holds, for every position in a piece of text without
 * spaces, where the match from there ends (0 for none), and is filled from right to left.
 */

const SCHEME = /(?:ftp|http)s?:(?:\/{1,3}|[a-z0-9%])/y;
const TOP_LEVEL_AND_SLASH = /\.[a-z]{2,13}\//y;
const TOP_LEVEL = new RegExp(`\\.[a-z]{2,13}(?!${WORD})/?(?!@)`, "uy");
const MAIL_HOST = /@[a-z0-9-]+\.[a-z0-9.-]+/y;
const NESTED_PARENTHESES = /\([^()]*\([^()]+\)[^()]*\)/y;
const LAST_OF_PATH = /[^`!()[\]{};:'".,<>?«»“”‘’]/uy;

function matchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** A path has two or more parts, each a character or a group in parentheses, and does not end in punctuation. */
function pathEnds(text: string): Int32Array {
  const table = (): Int32Array => new Int32Array(text.length + 2);
  // `rest` is for one part or more. The other two look ahead: to the next ")", and to the first with a rest after it.
  const [path, rest, closed, restAfterClosed] = [table(), table(), table(), table()];
  for (let i = text.length - 1; i >= 0; i--) {
    const closes = text[i] === ")";
    closed[i] = closes ? i + 1 : closed[i + 1];
    restAfterClosed[i] = (closes && rest[i + 1]) || restAfterClosed[i + 1];
    if (text[i] === "(") {
      const nested = matchEnd(NESTED_PARENTHESES, text, i);
      path[i] = (nested && rest[nested]) || restAfterClosed[i + 2];
      rest[i] = path[i] || nested || closed[i + 2];
    } else if (!")<>{}[]".includes(text[i])) {
      path[i] = rest[i + 1];
      const isSecondHalfOfPair = (text.codePointAt(i - 1) ?? 0) > 0xffff;
      rest[i] = path[i] || (isSecondHalfOfPair ? 0 : matchEnd(LAST_OF_PATH, text, i));
    }
  }
  return path;
}

function schemeUrlEnd(text: string, index: number, path: Int32Array): number {
  let start = matchEnd(SCHEME, text, index);
  if (!start) return 0;
  // Slashes after the first may count as parts of the path.
  while (!path[start] && text[start - 2] === "/") start--;
  return path[start];
}

const isAlphanumeric = (character = ""): boolean => /[a-z0-9]/.test(character);

/** Where the URL, domain or e-mail address that starts at each position ends, or 0. */
export function linkEnds(text: string): Int32Array {
  const path = pathEnds(text);
  const links = new Int32Array(text.length);
  const domain = new Int32Array(text.length + 2);
  let hostUrl = 0;
  let mail = 0;
  for (let i = text.length - 1; i >= 0; i--) {
    const pathStart = matchEnd(TOP_LEVEL_AND_SLASH, text, i + 1);
    hostUrl = /[a-z0-9.-]/.test(text[i]) ? hostUrl || (pathStart && path[pathStart]) : 0;
    mail = /[a-z0-9_.+-]/.test(text[i]) ? mail || matchEnd(MAIL_HOST, text, i + 1) : 0;
    if (isAlphanumeric(text[i])) {
      const endsLabel = text[i + 1] === "." || text[i + 1] === "-";
      domain[i] = endsLabel ? domain[i + 2] || matchEnd(TOP_LEVEL, text, i + 1) : domain[i + 1];
    }
    links[i] = schemeUrlEnd(text, i, path) || hostUrl || (text[i - 1] !== "@" && domain[i]) || mail;
  }
  return links;
}
