import { ordinalOf, TENS, THOUSANDS, UNITS } from "../number-names.js";

/** A word with a value. A plural or an ordinal has a `suffix`, and ends its number. */
export interface Numeral {
  kind: "unit" | "ten" | "scale";
  value: bigint;
  suffix: string;
}

export type NumberWord =
  | Numeral
  | { kind: "sign" | "currency"; symbol: string }
  | { kind: "repeat"; times: number }
  | { kind: "zero" | "and" | "point" | "per" | "percent" };

function forms(name: string, kind: Numeral["kind"], value: bigint): [string, NumberWord][] {
  const plural = name === "six" ? "sixes" : `${name.replace(/y$/, "ie")}s`;
  // Whisper misspells this one, and so leaves "ninth" a word.
  const ordinal = name === "nine" ? "nineth" : ordinalOf(name);
  return [
    [name, { kind, value, suffix: "" }],
    [plural, { kind, value, suffix: "s" }],
    [ordinal, { kind, value, suffix: ordinal.slice(-2) }],
  ];
}

function synonyms(names: string, word: NumberWord): [string, NumberWord][] {
  return names.split(" ").map((name) => [name, word]);
}

export const NUMBER_WORDS: ReadonlyMap<string, NumberWord> = new Map([
  ...synonyms("zero oh o", { kind: "zero" }),
  ["zeroth", { kind: "unit", value: 0n, suffix: "th" }],
  ...UNITS.slice(1).flatMap((name, index) => forms(name, "unit", BigInt(index + 1))),
  ...TENS.flatMap((name, index) => forms(name, "ten", BigInt(index + 2) * 10n)),
  ...forms("hundred", "scale", 100n),
  ...THOUSANDS.flatMap((name, index) => forms(name, "scale", 1000n ** BigInt(index + 1))),
  ...synonyms("minus negative", { kind: "sign", symbol: "-" }),
  ...synonyms("plus positive", { kind: "sign", symbol: "+" }),
  ...synonyms("dollar dollars", { kind: "currency", symbol: "$" }),
  ...synonyms("cent cents", { kind: "currency", symbol: "¢" }),
  ...synonyms("euro euros", { kind: "currency", symbol: "€" }),
  ...synonyms("pound pounds", { kind: "currency", symbol: "£" }),
  ["double", { kind: "repeat", times: 2 }],
  ["triple", { kind: "repeat", times: 3 }],
  ...(["and", "point", "per", "percent"] as const).flatMap((kind) => synonyms(kind, { kind })),
]);

/** Whether `text` is a number word of one of these kinds, and neither a plural nor an ordinal. */
export function isPlain(text: string, ...kinds: NumberWord["kind"][]): boolean {
  const word = NUMBER_WORDS.get(text);
  return word !== undefined && kinds.includes(word.kind) && !("suffix" in word && word.suffix);
}
