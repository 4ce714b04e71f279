import { plural } from "../../support/numbers.js";
import { type Cleaner, type CleanerName, loadCleaner } from "../../text/cleaners/index.js";
import type { TextColumn } from "../../text/column.js";
import { strip } from "../../text/whitespace.js";
import { contractError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch, Doubt } from "../metric.js";
import { RowMetric } from "../row-metric.js";
import type { Sink } from "../sink.js";
import type { RowTable } from "../table.js";
import type { Sentences } from "./word-pairs.js";

export interface TranslationOptions {
  clean_types?: CleanerName | readonly CleanerName[] | null;
}

/** A run of Thai, kana or Han, which are written without spaces between words. */
const UNSPACED = /[\u0e01-\u0e5b\u3041-\u30ff\u4e00-\u9fff]{5}/;

/** Scores sentences against one reference each. As in sacrebleu, Unicode is taken as it is written. */
export abstract class TranslationMetric extends RowMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("hyp", "text")];

  abstract override readonly settings: { clean_types: CleanerName[] };
  /** Well under the true cost, since a thread spends its first sentences compiling the kernels. */
  override cost = 2;
  #clean: Cleaner | undefined;

  protected abstract count(sentences: Sentences): RowTable;

  /** What to do about text without spaces, if these options would take its sentences for words. */
  protected abstract adviceOnUnspaced(): string | undefined;

  override async prepare(): Promise<void> {
    this.#clean ??= await loadCleaner(this.settings.clean_types);
  }

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const clean = this.#clean;
    if (!clean && this.settings.clean_types.length > 0)
      throw contractError(`${this.constructor.name} has cleaners to load: await its prepare() before update().`);
    const [ref, hyp] = [batch.ref, batch.hyp].map((column) =>
      (column as TextColumn).strings().map((text) => strip(clean ? clean(text) : text)),
    );
    if (sink?.wantsDetails)
      for (let row = 0; row < ref.length; row++) sink.detail(row, { ref: ref[row], hyp: hyp[row] });
    sink?.tally("filledReferences", ref.filter(Boolean).length);
    sink?.tally("unspacedReferences", ref.filter((text) => UNSPACED.test(text)).length);
    return this.count({ ref, hyp });
  }

  override doubts({ filledReferences = 0, unspacedReferences = 0 }: Readonly<Record<string, number>>): Doubt[] {
    if (filledReferences === 0)
      return [{ message: "every reference is empty, so the scores mean nothing.", tooGood: "always" }];
    const advice = unspacedReferences > filledReferences / 2 ? this.adviceOnUnspaced() : undefined;
    if (advice === undefined) return [];
    return [
      { message: `the words of ${plural(unspacedReferences, "reference")} have no spaces between them. ${advice}` },
    ];
  }
}
