// sacrebleu's tokenisers. Each puts spaces between tokens. A pass consumes both characters that it matches,
// so lookarounds would give other results: "..5" becomes ". .5".
import { collapseSpaces, strip } from "../../text/whitespace.js";

const ASCII_MARKS = /[!-&(-+/:-@[-`{-~]/g;
/** The ranges that sacrebleu's table covers in effect. They take in curly quotes and dashes, but no kana. */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

const splitAsciiMarks = (text: string): string =>
  text
    .replace(ASCII_MARKS, " $& ")
    .replace(/(\D)([.,])/g, "$1 $2 ")
    .replace(/([.,])(\D)/g, " $1 $2")
    .replace(/(\d)-/g, "$1 - ");

const withoutMarkup = (text: string): string =>
  text
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");

export const TOKENISERS = {
  "13a": (text: string): string => splitAsciiMarks(` ${/[<&\n]/.test(text) ? withoutMarkup(text) : text} `),
  zh: (text: string): string => splitAsciiMarks(strip(text).replace(CHINESE, " $& ")),
  char: (text: string): string => [...text].join(" "),
  intl: (text: string): string =>
    text
      .replace(/(\P{N})(\p{P})/gu, "$1 $2 ")
      .replace(/(\p{P})(\P{N})/gu, " $1 $2")
      .replace(/\p{S}/gu, " $& "),
  none: (text: string): string => text,
};

export type TokeniserName = keyof typeof TOKENISERS;

const PUNCTUATION = /[\p{P}$+<=>^`|~]/gu;

/** ESPnet's rule. It shelters `'` and `<space>` as words, so the real word "apostrophe" comes out as `'` too. */
export function removePunctuation(text: string): string {
  const sheltered = text.replaceAll("<space>", "spacemark").replaceAll("'", "apostrophe");
  const bare = sheltered.replace(PUNCTUATION, "").replaceAll("apostrophe", "'").replaceAll("spacemark", "<space>");
  return strip(collapseSpaces(bare));
}
