import { SPACE } from "../../whitespace.js";
import { WORD } from "../unicode.js";

const INFORMAL = {
  "won't": "will not",
  "can't": "can not",
  "let's": "let us",
  "ain't": "aint",
  "y'all": "you all",
  "i'ma": "i am going to",
  "ma'am": "madam",
  imma: "i am going to",
  wanna: "want to",
  gotta: "got to",
  gonna: "going to",
  woulda: "would have",
  coulda: "could have",
  shoulda: "should have",
};

const TITLES = {
  ald: "alderman ",
  assoc: "associate ",
  asst: "assistant ",
  capt: "captain ",
  col: "colonel ",
  dr: "doctor ",
  esq: "esquire ",
  gen: "general ",
  gov: "governor ",
  hon: "honorable ",
  jr: "junior ",
  lt: "lieutenant ",
  mr: "mister ",
  mrs: "missus ",
  pres: "president ",
  prof: "professor ",
  rep: "representative ",
  rev: "reverend ",
  sen: "senator ",
  sr: "senior ",
  st: "saint ",
};

/** Each group sees the result of the one before. */
const ENDINGS: Record<string, string>[] = [
  {
    "'d been": " had been",
    "'d gone": " had gone",
    "'d done": " had done",
    "'s been": " has been",
    "'s gone": " has gone",
    "'s got": " has got",
  },
  { "n't": " not" },
  { "'re": " are", "'s": " is", "'d": " would", "'ll": " will", "'t": " not", "'ve": " have", "'m": " am" },
];

// The ASCII `\b` is implied by the lookbehind, and spares it at most positions.
const WORD_START = `\\b(?<!${WORD})`;

function replacer(start: string, table: Record<string, string>): (text: string) => string {
  const pattern = new RegExp(`${start}(?:${Object.keys(table).join("|")})(?!${WORD})`, "gu");
  const lookUp = (found: string): string => table[found];
  return (text) => text.replace(pattern, lookUp);
}

const FILLER = new RegExp(`${WORD_START}(?:hmm|mhm|mmm?|uh|um)(?!${WORD})`, "gu");
const GAP_BEFORE_APOSTROPHE = new RegExp(`(?<![${SPACE}])[${SPACE}]+'`, "g");
const expandWords = replacer(WORD_START, { ...INFORMAL, ...TITLES });
const endingExpanders = ENDINGS.map((table) => replacer("", table));

/** Drops fillers and writes out contractions and titles, in lower-case text. */
export function expandContractions(text: string): string {
  const fluent = text.replace(FILLER, "");
  if (!fluent.includes("'")) return expandWords(fluent);
  const expanded = expandWords(fluent.replace(GAP_BEFORE_APOSTROPHE, "'"));
  return endingExpanders.reduce((result, expand) => expand(result), expanded);
}
