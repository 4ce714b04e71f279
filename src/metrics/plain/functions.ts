import * as z from "zod/mini";
import { oneOf } from "../../support/choice.js";
import { InputError } from "../../support/errors.js";
import { type CleanType, loadCleaner } from "../../text/cleaners/index.js";
import { TextColumn } from "../../text/column.js";
import type { TokenUnit } from "../../text/tokens.js";
import { pairsOf } from "../edits-file.js";
import { WITHOUT_SPACES } from "../error-rates/cer.js";
import { cleanTypesSchema } from "../error-rates/clean-types.js";
import type { Pair } from "../error-rates/preparation.js";
import { SCORINGS } from "../error-rates/rules.js";
import { sclite } from "../error-rates/sclite.js";
import { Scorer } from "../error-rates/scorer.js";
import { espnet, standard } from "../error-rates/scoring.js";
import { NoValueError, RowError } from "../errors.js";
import { readOptions } from "../options.js";
import { amountOf, countsTable, editRate } from "../rate.js";
import { type Totals, totalOf } from "../table.js";
import { countShortPair, SHORT_LENGTH } from "./short-pair.js";

export interface TextOptions {
  /** Rewrites both sides first. `await cleaner(["basic"])` gives such a function. */
  clean?: (text: string) => string;
  scoring?: (typeof SCORINGS)[number];
}

export interface CharacterRateOptions extends TextOptions {
  /** Whether spaces count as characters. The default is true. */
  spaces?: boolean;
}

/** One column of an alignment. The side that has no word there is null. */
export interface AlignmentStep {
  op: "hit" | "substitution" | "deletion" | "insertion";
  ref: string | null;
  hyp: string | null;
}

type Texts = string | readonly string[];

const BATCH_ROWS = 1000;
const RULES = { standard, espnet, sclite };
const RATE = editRate();
const LOAD_CLEANERS = 'Pass { clean: await cleaner(["basic"]) }.';

const TEXT_OPTIONS = {
  clean: z.optional(
    z.custom<TextOptions["clean"]>((value) => typeof value === "function", `must be a function. ${LOAD_CLEANERS}`),
  ),
  scoring: z.optional(oneOf(SCORINGS)),
};
const CHARACTER_OPTIONS = { ...TEXT_OPTIONS, spaces: z.optional(z.boolean("must be true or false.")) };

function checked(owner: string, unit: TokenUnit, options: CharacterRateOptions | undefined): CharacterRateOptions {
  if (options === undefined) return {};
  if (Object.keys(options ?? {}).some((name) => /^clean_?types$/i.test(name)))
    throw new InputError(`${owner} cannot wait for cleaners to load. ${LOAD_CLEANERS}`);
  return readOptions(owner, unit === "word" ? TEXT_OPTIONS : CHARACTER_OPTIONS, options);
}

/** The function that scorers call to clean. They outlive a call, and calls cannot overlap. */
let currentClean: (text: string) => string;
const CLEAN = { key: "the caller's cleaner", apply: (text: string): string => cleanedBy(currentClean, text) };

function cleanedBy(clean: (text: string) => string, text: string): string {
  const cleaned = clean(text);
  if (typeof cleaned === "string") return cleaned;
  throw new InputError("clean must return a string, and cannot be async.");
}

const scorers = new Map<string, Scorer>();

function scorerFor(unit: TokenUnit, { clean, scoring = "standard", spaces = true }: CharacterRateOptions): Scorer {
  if (clean) currentClean = clean;
  const key = `${unit} ${scoring} ${spaces} ${!clean}`;
  const how = { unit, clean: clean && CLEAN, cut: spaces ? undefined : WITHOUT_SPACES, cutNormalises: false };
  const scorer = scorers.get(key) ?? new Scorer(RULES[scoring], how);
  scorers.set(key, scorer);
  return scorer;
}

function listOf(owner: string, side: string, texts: Texts): readonly string[] {
  const list = Array.isArray(texts) ? texts : [texts];
  const wrong = list.findIndex((text) => typeof text !== "string");
  if (wrong < 0) return list;
  throw new InputError(`${owner}: ${side}${list === texts ? `[${wrong}]` : ""} is not a string.`);
}

const pairOf = (refs: readonly string[], hyps: readonly string[]): Pair => ({
  ref: TextColumn.keeping(refs),
  hyp: TextColumn.keeping(hyps),
});

function countLists(owner: string, ref: Texts, hyp: Texts, scorer: Scorer): { errors: number; size: number } {
  const [refs, hyps] = [listOf(owner, "ref", ref), listOf(owner, "hyp", hyp)];
  if (refs.length !== hyps.length)
    throw new InputError(
      `${owner} needs one hypothesis for each reference, but has ${hyps.length} for ${refs.length}.`,
    );
  const totals: Totals = {};
  for (let from = 0; from < refs.length; from += BATCH_ROWS) {
    try {
      const { table } = scorer.score(pairOf(refs.slice(from, from + BATCH_ROWS), hyps.slice(from, from + BATCH_ROWS)));
      totalOf(countsTable(RATE, table), undefined, totals);
    } catch (error) {
      throw error instanceof RowError ? new RowError(error.input, from + error.row, error.reason) : error;
    }
  }
  return { errors: amountOf(RATE, "errors", totals), size: amountOf(RATE, "size", totals) };
}

const isShort = (text: Texts): text is string => typeof text === "string" && text.length <= SHORT_LENGTH;

function rateFunction(
  owner: string,
  unit: TokenUnit,
): (ref: Texts, hyp: Texts, given?: CharacterRateOptions) => number {
  let plain: Scorer | undefined;
  return (ref, hyp, given) => {
    plain ??= scorerFor(unit, {});
    const { errors, size } =
      given === undefined && isShort(ref) && isShort(hyp)
        ? countShortPair(ref, hyp, plain.aligner.tokeniser)
        : countLists(owner, ref, hyp, scorerFor(unit, checked(owner, unit, given)));
    if (size === 0) throw new NoValueError(`${owner} has no value, since the references hold no ${unit}s.`);
    return (100 * errors) / size;
  };
}

/** The word error rate of a pair of texts, or pooled over two lists of them, as an unrounded percentage. */
export const wer: (ref: string | readonly string[], hyp: string | readonly string[], options?: TextOptions) => number =
  rateFunction("wer()", "word");

/** The character error rate of a pair of texts, or pooled over two lists of them, as an unrounded percentage. */
export const cer: (
  ref: string | readonly string[],
  hyp: string | readonly string[],
  options?: CharacterRateOptions,
) => number = rateFunction("cer()", "character");

const stepOf = ([ref, hyp]: [string | null, string | null]): AlignmentStep => ({
  op: ref === null ? "insertion" : hyp === null ? "deletion" : ref === hyp ? "hit" : "substitution",
  ref,
  hyp,
});

/** The alignment of words that `wer` counts, in reading order. */
export function align(ref: string, hyp: string, options?: TextOptions): AlignmentStep[] {
  if (typeof ref !== "string" || typeof hyp !== "string") throw new InputError("align() takes two strings.");
  let pairs: [string | null, string | null][] | undefined;
  const { text } = scorerFor("word", checked("align()", "word", options)).score(
    pairOf([ref], [hyp]),
    (_, alignment) => {
      pairs = pairsOf(alignment);
    },
  );
  const words = text.ref.at(0).split(" ").filter(Boolean);
  return (pairs ?? words.map((word): [string, string] => [word, word])).map(stepOf);
}

/** Loads cleaners and rules files, as `clean_types` names them, into one function. */
export async function cleaner(names: CleanType | readonly CleanType[]): Promise<(text: string) => string> {
  const options = readOptions("cleaner()", { names: cleanTypesSchema }, { names: names ?? [] });
  return loadCleaner(options.names as CleanType[]);
}
