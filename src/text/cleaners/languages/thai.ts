import { clean as basic } from "../basic.js";

/** Nikhahit and sara aa look like sara am. A tone mark between them belongs before it. */
const SPLIT_SARA_AM = /\u0e4d([\u0e48-\u0e4b]?)\u0e32/g;

/** Two sara e look like sara ae. */
export const clean = (text: string): string =>
  basic(text.replace(SPLIT_SARA_AM, "$1\u0e33").replaceAll("\u0e40\u0e40", "\u0e41"));
