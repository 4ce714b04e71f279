import * as z from "zod/mini";
import { DELETION, INSERTION, kindOf, positionOf } from "../../align/edits.js";
import { InputError } from "../../support/errors.js";
import { whisperIn } from "../../text/cleaners/index.js";
import { TextColumn } from "../../text/column.js";
import { MOST_PHRASE_WORDS, PhraseMap } from "../../text/phrases.js";
import type { Alignment } from "../alignment.js";
import { tokensIn } from "../edits-file.js";
import { contractError, RowError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch } from "../metric.js";
import { countsTable, editRate } from "../rate.js";
import type { Sink } from "../sink.js";
import type { RowTable } from "../table.js";
import { joinColumns } from "../table-parts.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import { isPhrase, itemsOfFile, itemsOfRow } from "./keyword-lists.js";

export interface KeywordWEROptions extends ErrorRateOptions {
  /** The path of one list of words and phrases for all utterances, in place of the `keywords` input. */
  keywords_file?: string | null;
}

type Keywords = PhraseMap<true>;

/** A word is listed. */
const LISTED_WORD = 1;
/** It is, and goes on with a phrase: a word inserted before it breaks that phrase. */
const WITHIN_PHRASE = 2;

const TOO_LONG = `a phrase has more than the limit of ${MOST_PHRASE_WORDS} words. Put commas or line ends between the keywords.`;

function markListed(words: readonly string[], keywords: Keywords): Uint8Array {
  const marks = new Uint8Array(words.length);
  for (let start = 0; keywords.longest > 0 && start < words.length; start++) {
    const found = keywords.at(words, start);
    if (!found) continue;
    marks[start] ||= LISTED_WORD;
    marks.fill(WITHIN_PHRASE, start + 1, found.end);
  }
  return marks;
}

/** Adds a row's errors on listed words to its four counts. */
function countListed({ ref, hyp, edits }: Alignment, keywords: Keywords, counts: Uint32Array): void {
  const [inRef, inHyp] = [ref, hyp].map((side) => markListed(tokensIn(side, "word"), keywords));
  let lead = 0;
  for (const edit of edits.list.subarray(0, edits.count)) {
    const [kind, position] = [kindOf(edit), positionOf(edit)];
    const isListed = kind === INSERTION ? inHyp[position + lead] || inRef[position] === WITHIN_PHRASE : inRef[position];
    if (isListed) counts[kind]++;
    lead += kind === INSERTION ? 1 : kind === DELETION ? -1 : 0;
  }
}

const [LISTED, UNLISTED] = [editRate("B_WER"), editRate("U_WER")];

const OUTPUTS = [rateField("B_WER", LISTED), rateField("U_WER", UNLISTED)];

/** WER split in two: `B_WER` over the words in a list, and `U_WER` over the rest (Le et al., Interspeech 2021). */
export class KeywordWER extends ErrorRate {
  static override inputs: readonly Field[] = [...ErrorRate.inputs, new Field("keywords", "text")];
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  #commonList: Keywords | undefined;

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
    const [list] = this.#keywordsOf([itemsOfFile(path)]);
    if (list.longest === 0) throw new InputError(`${path} holds no keywords. Write one on each line.`);
    if (list.longest > MOST_PHRASE_WORDS) throw new InputError(`${path}: ${TOO_LONG}`);
    this.#commonList = list;
  }

  /** @internal Format 1 counted a phrase word by word. A cleaner can make a phrase of a word. */
  readingOf(_option: string, path: string): string | undefined {
    const hasPhrase = this.settings.clean_types.length > 0 || itemsOfFile(path).some(isPhrase);
    return hasPhrase ? "with phrases" : undefined;
  }

  /** Keywords are cleaned and folded as the transcripts are, each item by itself: a cleaner may join neighbours. */
  #keywordsOf(lists: readonly string[][]): Keywords[] {
    const column = TextColumn.from(lists.flat());
    const prepared = this.scorer.prepare({ ref: column, hyp: column }).hyp.strings();
    let next = 0;
    return lists.map(({ length }) => {
      const keywords: Keywords = new PhraseMap();
      for (const end = next + length; next < end; next++) {
        // ESPnet's stand-in for empty text is no keyword.
        if (prepared[next] !== "" && prepared[next] !== ".") keywords.set(prepared[next].split(" "), true);
      }
      return keywords;
    });
  }

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const { ref, keywords } = batch as Record<string, TextColumn>;
    const common = this.#commonList;
    if (!common && !keywords) throw contractError("KeywordWER has a file to load: await its prepare() first.");
    const items = (keywords?.strings() ?? []).map(itemsOfRow);
    const lists = this.#keywordsOf(items);
    const tooLong = lists.findIndex(({ longest }) => longest > MOST_PHRASE_WORDS);
    if (tooLong >= 0) throw new RowError("keywords", tooLong, TOO_LONG);
    // Format 1 split phrases into words, and let Whisper's cleaners join the neighbours in a list of words.
    const joins = whisperIn(this.settings.clean_types) !== undefined;
    const isRevised = (row: number): boolean =>
      lists[row].longest > 1 || items[row].some(isPhrase) || (joins && items[row].length > 1);
    sink?.revise?.([...lists.keys()].filter(isRevised));
    const listed = new Uint32Array(4 * ref.length);
    const { text, table } = this.alignRows(batch, sink, (row, alignment) =>
      countListed(alignment, common ?? lists[row], listed.subarray(4 * row)),
    );
    for (const [row, line] of text.ref.strings().entries()) {
      const inList = markListed(line.split(" "), common ?? lists[row]).reduce((count, mark) => count + +(mark > 0), 0);
      listed[4 * row] = inList - listed[4 * row + 1] - listed[4 * row + 2];
    }
    const unlisted = table.map((count, at) => count - listed[at]);
    return joinColumns([countsTable(LISTED, listed), countsTable(UNLISTED, unlisted)]);
  }
}
