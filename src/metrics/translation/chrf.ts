import { Tokens } from "../../text/tokens.js";
import { isSpace } from "../../text/whitespace.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { CLEANERS_OPTION, readOptions } from "../options.js";
import { numberIn, type RowTable, type Totals } from "../table.js";
import { NgramMatcher, ngramCount } from "./ngrams.js";
import { TranslationMetric, type TranslationOptions } from "./translation-metric.js";
import type { Sentences } from "./word-pairs.js";

const ORDERS = 6;

/** Each kind of count has a column for each order. */
export const chrfColumns = (suffix = ""): string[] =>
  ["matched", "hyp", "ref"].flatMap((kind) =>
    Array.from({ length: ORDERS }, (_, at) => `${kind}_char_${at + 1}grams${suffix}`),
  );

function readCharacters(text: string, into: Tokens): void {
  const ids = into.room(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const codePoint = text.codePointAt(at) as number;
    if (codePoint > 0xffff) at++;
    if (!isSpace(codePoint)) ids[length++] = codePoint;
  }
  into.length = length;
}

export function countChrf(sentences: Sentences, names: readonly string[]): RowTable {
  const size = sentences.ref.length;
  const values = new Uint32Array(size * names.length);
  const [ref, hyp, matcher] = [new Tokens(), new Tokens(), new NgramMatcher()];
  for (let row = 0, at = 0; row < size; row++, at += names.length) {
    readCharacters(sentences.ref[row], ref);
    readCharacters(sentences.hyp[row], hyp);
    matcher.match(ref, hyp, ORDERS, values, at);
    // An order that the reference is too short for adds nothing on either side.
    for (let order = 1; order <= Math.min(ORDERS, ref.length); order++) {
      values[at + ORDERS + order - 1] = ngramCount(hyp.length, order);
      values[at + 2 * ORDERS + order - 1] = ngramCount(ref.length, order);
    }
  }
  return { size, names, values };
}

export function chrfFrom(totals: Totals, names: readonly string[]): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let at = 0; at < ORDERS; at++) {
    const inHyp = numberIn(totals, names[ORDERS + at]);
    const inRef = numberIn(totals, names[2 * ORDERS + at]);
    if (inHyp === 0 || inRef === 0) continue;
    precision += numberIn(totals, names[at]) / inHyp;
    recall += numberIn(totals, names[at]) / inRef;
    orders++;
  }
  if (precision + recall === 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * ((5 * precision * recall) / (4 * precision + recall));
}

const COLUMNS = chrfColumns();

/** The F-score of character n-grams up to six long, with recall weighing twice as much as precision (Popović, 2015). */
export class ChrF extends TranslationMetric {
  static override outputs: readonly Field[] = [scoreField("chrF2")];
  static override runsOnThreads = true;

  override readonly settings: TranslationMetric["settings"];

  constructor(options: TranslationOptions = {}) {
    super();
    this.settings = readOptions("ChrF", { clean_types: CLEANERS_OPTION }, options, new.target !== ChrF);
  }

  protected count(sentences: Sentences): RowTable {
    return countChrf(sentences, COLUMNS);
  }

  protected adviceOnUnspaced(): undefined {
    return undefined;
  }

  score(totals: Totals): Scores {
    return { chrF2: chrfFrom(totals, COLUMNS) };
  }
}
