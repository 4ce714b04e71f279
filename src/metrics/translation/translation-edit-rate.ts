import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { CLEANERS_OPTION, readOptions } from "../options.js";
import { numberIn, type RowTable, type Totals } from "../table.js";
import { ShiftSearch } from "./shifts.js";
import { TranslationMetric, type TranslationOptions } from "./translation-metric.js";
import { eachWordPair, type Sentences } from "./word-pairs.js";

export const editColumns = (suffix = ""): string[] => [`edits${suffix}`, `ref_words${suffix}`];

export function countEdits(sentences: Sentences, names: readonly string[]): RowTable {
  const size = sentences.ref.length;
  const values = new Uint32Array(2 * size);
  const search = new ShiftSearch();
  eachWordPair(
    sentences,
    (text) => text.toLowerCase(),
    (row, ref, hyp) => {
      values[2 * row] = search.countEdits(ref, hyp);
      values[2 * row + 1] = ref.length;
    },
  );
  return { size, names, values };
}

export function editRateFrom(totals: Totals, names: readonly string[]): number {
  const [edits, words] = [numberIn(totals, names[0]), numberIn(totals, names[1])];
  return words > 0 ? 100 * (edits / words) : 100 * Math.sign(edits);
}

const COLUMNS = editColumns();

/** sacrebleu's TER. Its output has a name of its own, since `TER` is also the token error rate. */
export class TranslationEditRate extends TranslationMetric {
  static override outputs: readonly Field[] = [scoreField("MT_TER", { higherIsBetter: false })];
  static override runsOnThreads = true;

  override readonly settings: TranslationMetric["settings"];

  constructor(options: TranslationOptions = {}) {
    super();
    const isSubclass = new.target !== TranslationEditRate;
    this.settings = readOptions("TranslationEditRate", { clean_types: CLEANERS_OPTION }, options, isSubclass);
  }

  protected count(sentences: Sentences): RowTable {
    return countEdits(sentences, COLUMNS);
  }

  protected adviceOnUnspaced(): string {
    return "The edit rate splits only at spaces; use chrF.";
  }

  score(totals: Totals): Scores {
    return { MT_TER: editRateFrom(totals, COLUMNS) };
  }
}
