import { collapseSpaces } from "../../whitespace.js";
import { toAscii } from "./ascii.js";
import { spellNumbers } from "./numbers.js";

/** The order matters in "mr.dr.": an expansion takes the dot, and with it the next word's boundary. */
const ABBREVIATIONS = {
  mrs: "misess",
  mr: "mister",
  dr: "doctor",
  st: "saint",
  co: "company",
  jr: "junior",
  maj: "major",
  gen: "general",
  drs: "doctors",
  rev: "reverend",
  lt: "lieutenant",
  hon: "honorable",
  sgt: "sergeant",
  capt: "captain",
  esq: "esquire",
  ltd: "limited",
  col: "colonel",
  ft: "fort",
};
const dotted = (pattern: string): RegExp => new RegExp(`\\b(?:${pattern})\\.`, "g");
const ANY_ABBREVIATION = dotted(Object.keys(ABBREVIATIONS).join("|"));
const EXPANSIONS = Object.entries(ABBREVIATIONS).map(([short, long]) => ({ short: dotted(short), long }));

const SYMBOLS: Record<string, string> = { ";": ",", ":": ",", "-": " ", "&": "and" };

function expandAbbreviations(text: string): string {
  if (text.search(ANY_ABBREVIATION) < 0) return text;
  return EXPANSIONS.reduce((result, { short, long }) => result.replace(short, long), text);
}

/** `custom_english_cleaners` of espnet_tts_frontend. */
export function clean(text: string): string {
  const spoken = expandAbbreviations(spellNumbers(toAscii(text).toLowerCase()));
  return collapseSpaces(spoken.replace(/[;:&()[\]<>"-]/g, (symbol) => SYMBOLS[symbol] ?? "").toUpperCase());
}
