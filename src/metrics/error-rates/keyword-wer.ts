import * as z from "zod/mini";
import { DELETION, INSERTION, SUBSTITUTION } from "../../align/edits.js";
import { readLines } from "../../inputs/lines.js";
import { InputError } from "../../support/errors.js";
import { TextColumn } from "../../text/column.js";
import { pairsOf } from "../edits-file.js";
import { contractError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch } from "../metric.js";
import { countsTable, editRate } from "../rate.js";
import type { Sink } from "../sink.js";
import type { RowTable } from "../table.js";
import { joinColumns } from "../table.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";

export interface KeywordWEROptions extends ErrorRateOptions {
  /** The path of one list of words for all utterances, in place of the `keywords` input. */
  keywords_file?: string | null;
}

/** The commas of a list, and the brackets and quotes of Python's. A comma within a number stays. */
const LIST_PUNCTUATION = /^\[(?=['\]])|(?<=['[])\]$|"|(?<=^\[|, ?)'|'(?=,|\]$)|[;{}]|(?<!\d),|,(?!\d)/;

function itemsOf(list: string): string[] {
  try {
    if (list.startsWith("[")) return JSON.parse(list).flatMap((item: unknown) => String(item).split(/[{}]/));
  } catch {
    // It is some other kind of list.
  }
  return list.split(LIST_PUNCTUATION);
}

const [LISTED, UNLISTED] = [editRate("B_WER"), editRate("U_WER")];

const OUTPUTS = [rateField("B_WER", LISTED), rateField("U_WER", UNLISTED)];

/** WER split in two: `B_WER` over the words in a list, and `U_WER` over the rest (Le et al., Interspeech 2021). */
export class KeywordWER extends ErrorRate {
  static override inputs: readonly Field[] = [...ErrorRate.inputs, new Field("keywords", "text")];
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  #commonList: ReadonlySet<string> | undefined;

  constructor(options: KeywordWEROptions = {}) {
    const ownOptions = { keywords_file: z.optional(z.string("must be the path of a list of words.")) };
    super(options?.keywords_file ? { inputs: ErrorRate.inputs, ...options } : options, {
      className: "KeywordWER",
      counted: OUTPUTS,
      stem: "keyword_wer",
      unit: "word",
      ownOptions,
    });
  }

  override async prepare(): Promise<void> {
    await super.prepare();
    const path = this.settings.keywords_file;
    if (typeof path !== "string" || this.#commonList) return;
    this.#commonList = new Set(this.#wordsOf(readLines(path)).flat());
    if (this.#commonList.size === 0) throw new InputError(`${path} holds no keywords. Write one on each line.`);
  }

  /** Keywords are cleaned and folded as the transcripts are. */
  #wordsOf(lists: readonly string[]): string[][] {
    // A cleaner can join neighbours, as "seven nine" into 79, so it sees each item and each word by itself.
    const cleans = this.settings.clean_types.length > 0;
    const texts = lists
      .map(itemsOf)
      .map((items) =>
        cleans ? [...new Set([...items, ...items.flatMap((item) => item.split(/\s+/))])] : [items.join(" ")],
      );
    const column = TextColumn.from(texts.flat());
    const prepared = this.scorer.prepare({ ref: column, hyp: column }).hyp.strings();
    let next = 0;
    // ESPnet's stand-in for empty text is no keyword.
    return texts.map((items) =>
      items.flatMap(() => prepared[next++].split(" ")).filter((word) => word !== "" && word !== "."),
    );
  }

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const { ref, keywords } = batch as Record<string, TextColumn>;
    const common = this.#commonList;
    if (!common && !keywords) throw contractError("KeywordWER has a file to load: await its prepare() first.");
    const lists = this.#wordsOf(keywords?.strings() ?? []).map((words) => new Set(words));
    const listed = new Uint32Array(4 * ref.length);
    const { text, table } = this.alignRows(batch, sink, (row, alignment) => {
      for (const [refWord, hypWord] of pairsOf(alignment)) {
        if (refWord === hypWord || !(common ?? lists[row]).has(refWord ?? hypWord ?? "")) continue;
        listed[4 * row + (refWord === null ? INSERTION : hypWord === null ? DELETION : SUBSTITUTION)]++;
      }
    });
    for (const [row, line] of text.ref.strings().entries()) {
      const list = common ?? lists[row];
      const inList = list.size === 0 ? 0 : line.split(" ").filter((word) => list.has(word)).length;
      listed[4 * row] = inList - listed[4 * row + 1] - listed[4 * row + 2];
    }
    const unlisted = table.map((count, at) => count - listed[at]);
    return joinColumns([countsTable(LISTED, listed), countsTable(UNLISTED, unlisted)]);
  }
}
