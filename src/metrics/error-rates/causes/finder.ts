import { Edits, positionOf } from "../../../align/edits.js";
import { alignUnitCost } from "../../../align/unit-cost.js";
import type { TextColumn } from "../../../text/column.js";
import { Tokens, type WordTokeniser } from "../../../text/tokens.js";
import { strip } from "../../../text/whitespace.js";
import { CAUSES_COLUMN, NAMED_CAUSES } from "../../causes.js";
import type { KeyedColumns } from "../../table.js";
import type { PairAligner } from "../pair-aligner.js";
import type { Explainer } from "../scorer.js";
import type { Prepared } from "../scoring.js";
import { keyOf, type Loop, loopsIn, mayLoopAcross } from "./loops.js";
import {
  type Aligned,
  DROPPED,
  EMPTY,
  FORMATTING,
  HALLUCINATION,
  isDropped,
  LOOP,
  StretchReader,
} from "./stretches.js";
import { FORMATTED, HAS_DIGIT, WordForms } from "./word-forms.js";

/** Past this many words of reference, one fault does not explain an utterance's other errors. */
const LONG_WORDS = 200;

const KEYS = NAMED_CAUSES.map((cause): [string, string] => [CAUSES_COLUMN, cause]);

/** ESPnet's rules have put a full stop in the place of an empty text. */
function isEmpty(prepared: TextColumn, cleaned: TextColumn, row: number): boolean {
  const length = prepared.ends[row] - prepared.starts[row];
  return length === 0 || (length === 1 && strip(cleaned.at(row)) === "");
}

/** Whether two errors may stand side by side. */
function hasNeighbours({ list, count }: Edits): boolean {
  for (let index = 1; index < count; index++)
    if (positionOf(list[index]) - positionOf(list[index - 1]) <= 1) return true;
  return false;
}

/** Splits the word errors of each row by cause. It works on the aligner's word ids, and decodes no row. */
export class CauseFinder implements Explainer {
  private readonly tokeniser: WordTokeniser;
  private forms: WordForms;
  private stretches: StretchReader;
  private readonly claims = new Int32Array(NAMED_CAUSES.length);
  private readonly aligned: Aligned;
  private readonly whole = new Tokens();
  private readonly plainWhole = new Tokens();
  private readonly plainRef = new Tokens();
  private readonly plainHyp = new Tokens();
  private readonly plainEdits = new Edits();
  /** A row, a cause and its errors, for each entry of the batch. */
  private entries: number[] = [];

  constructor(private readonly aligner: PairAligner) {
    this.tokeniser = aligner.tokeniser as WordTokeniser;
    const { ids } = this.whole;
    this.aligned = { ref: ids, hyp: ids, edits: aligner.edits, traits: 0, isLong: false, looping: undefined };
    this.forms = new WordForms(this.tokeniser.vocabulary.words);
    this.stretches = new StretchReader(this.forms, this.aligned, this.claims);
  }

  /** Most rows end here, with a few scattered errors of no particular cause. */
  explain(text: Prepared, row: number, refWords: number, hypWords: number): void {
    const { refTokens, hypTokens, edits, prefixBytes, suffixBytes } = this.aligner;
    const { hyp } = text;
    if (this.tokeniser.vocabulary.words !== this.forms.words) this.followVocabulary();
    const traits = this.forms.traitsOf(refTokens) | this.forms.traitsOf(hypTokens);
    // A loop that the reference lacks lies within the part that was aligned, or reaches across one of its ends.
    const words = traits & FORMATTED ? this.unformatted(hypTokens, this.plainWhole) : hypTokens;
    const mayLoop =
      loopsIn(words) !== undefined ||
      mayLoopAcross(hyp, row, hyp.starts[row] + prefixBytes, hyp.ends[row] - suffixBytes, words);
    const isPlain = (traits & (FORMATTED | HAS_DIGIT)) === 0 && refWords > 1 && hypWords > 1;
    if (isPlain && !mayLoop && !isDropped(refWords, hypWords) && !hasNeighbours(edits)) return;
    this.aligned.traits = traits;
    this.attribute(text, row, refWords, hypWords, mayLoop);
  }

  private attribute(text: Prepared, row: number, refWords: number, hypWords: number, mayLoop: boolean): void {
    const loops = mayLoop ? this.newLoops(text, row) : undefined;
    const isLong = refWords > LONG_WORDS;
    const { cleaned, ref, hyp } = text;
    let whole = -1;
    if (isEmpty(hyp, cleaned.hyp, row) && hypWords <= 1) whole = EMPTY;
    else if (isEmpty(ref, cleaned.ref, row) && refWords <= 1) whole = HALLUCINATION;
    else if (!isLong && (loops || isDropped(refWords, hypWords))) whole = loops ? LOOP : DROPPED;
    if (whole < 0) this.split(isLong, loops && this.loopingWords(loops, hyp, row));
    this.note(row, whole);
  }

  take(rowCount: number): KeyedColumns {
    const { entries } = this;
    this.entries = [];
    const starts = new Uint32Array(rowCount + 1);
    const slots = new Uint32Array(entries.length / 3);
    const values = new Float64Array(slots.length);
    let row = 0;
    for (let entry = 0; entry < slots.length; entry++) {
      while (row < entries[3 * entry]) starts[++row] = entry;
      slots[entry] = entries[3 * entry + 1];
      values[entry] = entries[3 * entry + 2];
    }
    return { names: [CAUSES_COLUMN], keys: KEYS, starts: starts.fill(slots.length, row + 1), slots, values };
  }

  private followVocabulary(): void {
    const { words } = this.tokeniser.vocabulary;
    this.forms = new WordForms(words);
    this.stretches = new StretchReader(this.forms, this.aligned, this.claims);
  }

  private unformatted(tokens: Tokens, into: Tokens): Tokens {
    return this.forms.traitsOf(tokens) & FORMATTED ? this.forms.unformat(tokens.ids, tokens.length, into) : tokens;
  }

  /** A whole row without case and punctuation. The aligner has read only the part in which the sides differ. */
  private wholeRow(column: TextColumn, row: number, middle: Tokens): Tokens {
    const { whole } = this;
    const { vocabulary } = this.tokeniser;
    const { prefixBytes, suffixBytes } = this.aligner;
    if (prefixBytes + suffixBytes === 0) return this.unformatted(middle, this.plainWhole);
    const start = column.starts[row];
    const end = column.ends[row];
    const ids = whole.room(end - start);
    let length = vocabulary.read(column, start, start + prefixBytes, ids);
    for (let at = 0; at < middle.length; at++) ids[length++] = middle.ids[at];
    whole.length = vocabulary.read(column, end - suffixBytes, end, ids, length);
    return this.unformatted(whole, this.plainWhole);
  }

  /** The loops of the hypothesis that the reference does not have. */
  private newLoops({ ref, hyp }: Prepared, row: number): Loop[] | undefined {
    const loops = loopsIn(this.wholeRow(hyp, row, this.aligner.hypTokens));
    if (!loops) return undefined;
    const refWords = this.wholeRow(ref, row, this.aligner.refTokens);
    const spoken = loopsIn(refWords)?.map((loop) => keyOf(refWords, loop));
    if (!spoken) return loops;
    // The two sides share a buffer.
    const hypWords = this.wholeRow(hyp, row, this.aligner.hypTokens);
    const keys = new Set(spoken);
    const added = loops.filter((loop) => !keys.has(keyOf(hypWords, loop)));
    return added.length > 0 ? added : undefined;
  }

  /** Marks the words of the loops, counting from the part that was aligned. */
  private loopingWords(loops: readonly Loop[], hyp: TextColumn, row: number): Uint8Array {
    this.tokeniser.read(hyp, hyp.starts[row], hyp.starts[row] + this.aligner.prefixBytes, this.whole);
    const skipped = this.unformatted(this.whole, this.plainWhole).length;
    const marks = new Uint8Array(loops.reduce((last, { end }) => Math.max(last, end), 0));
    for (const { start, end } of loops) marks.fill(1, start, end);
    return marks.subarray(skipped);
  }

  private distance(ref: Tokens, hyp: Tokens): number {
    alignUnitCost(ref.ids, ref.length, hyp.ids, hyp.length, this.plainEdits);
    return this.plainEdits.count;
  }

  /** Aligns the row again without case and punctuation. The errors that go are those of formatting. */
  private alignUnformatted(): void {
    const { aligner, aligned, forms } = this;
    const { refTokens, hypTokens } = aligner;
    // Other costs can give more errors than the fewest. Those are no matter of formatting.
    const before = aligner.hasUnitCosts ? aligner.edits.count : this.distance(refTokens, hypTokens);
    const ref = forms.unformat(refTokens.ids, refTokens.length, this.plainRef);
    const hyp = forms.unformat(hypTokens.ids, hypTokens.length, this.plainHyp);
    this.claims[FORMATTING] = Math.max(0, before - this.distance(ref, hyp));
    aligned.ref = ref.ids;
    aligned.hyp = hyp.ids;
    aligned.edits = this.plainEdits;
  }

  private split(isLong: boolean, looping: Uint8Array | undefined): void {
    const { aligner, aligned } = this;
    aligned.ref = aligner.refTokens.ids;
    aligned.hyp = aligner.hypTokens.ids;
    aligned.edits = aligner.edits;
    if (aligned.traits & FORMATTED) this.alignUnformatted();
    aligned.isLong = isLong;
    aligned.looping = looping;
    this.stretches.read();
  }

  /** Gives the row's errors to the cause of the `whole`, or where that is -1, to the claims. */
  private note(row: number, whole: number): void {
    const { claims } = this;
    let left = this.aligner.edits.count;
    // Splitting at a hyphen can add errors, so the claims may come to more than the row has.
    for (let cause = 0; cause < claims.length; cause++) {
      const errors = cause === whole ? left : Math.min(left, claims[cause]);
      if (errors > 0) this.entries.push(row, cause, errors);
      left -= errors;
      claims[cause] = 0;
    }
  }
}
