import { normalize } from "../../normalize.js";
import { clean as basic } from "../basic.js";

const APOSTROPHES = /[‘’ʻʼ`´]/g;
/** Words end in gʻ, but an apostrophe after a final o closes a quotation. */
const OF_A_LETTER = /(?<=g)'|(?<=o)'(?=\p{L})/giu;

/** Writes oʻ and gʻ with U+02BB, which `basic` keeps as a letter, and any other apostrophe as `'`. */
export const clean = (text: string): string =>
  basic(normalize(text, "NFC").replace(APOSTROPHES, "'").replace(OF_A_LETTER, "ʻ"));
