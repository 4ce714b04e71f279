import { normalize } from "../normalize.js";

const LONG_VOWEL_LOOKALIKES = /[\u301c\uff5e\ufe63\uff0d\u2014\u2500\u2501]/g;
const HYPHEN_LOOKALIKES = /[\u2010-\u2013\u2015\u02d7\u058a\u2043\u207b\u208b\u2212]/g;

/** `normalize` of the Python package jaconv. */
export function clean(text: string): string {
  const unified = text
    .replace(LONG_VOWEL_LOOKALIKES, "ー")
    .replace(HYPHEN_LOOKALIKES, "-")
    .replace(/’/g, "'")
    .replace(/[“”]/g, '"');
  return normalize(unified, "NFKC");
}
