import { DELETION, type Edits, INSERTION, kindOf, positionOf } from "../../../align/edits.js";
import { NAMED_CAUSES } from "../../causes.js";
import { FIRST_BYTE, HAS_DIGIT, type WordForms } from "./word-forms.js";

/** Where each cause is counted in a list of claims. */
export const [EMPTY, HALLUCINATION, LOOP, DROPPED, FORMATTING, SPACING, NUMBERS] = NAMED_CAUSES.keys();

/** How far apart, in words, the two spellings of a word are looked for. It keeps a long stretch from taking quadratic time. */
const REACH = 8;

export const isDropped = (refWords: number, hypWords: number): boolean =>
  2 * hypWords <= refWords && refWords - hypWords >= 5;

/** One aligned pair of texts, without case and punctuation. */
export interface Aligned {
  ref: Int32Array;
  hyp: Int32Array;
  edits: Edits;
  /** The traits that any of the words has. */
  traits: number;
  /** Whether a dropped stretch claims its errors. In a short utterance only the whole can be dropped. */
  isLong: boolean;
  /** 1 for each word of the hypothesis that lies in a loop. */
  looping: Uint8Array | undefined;
}

/** Finds the causes of each stretch of errors that has no hit in it. */
export class StretchReader {
  /** Where the last match of `spellAlike` ends on each side. */
  private refEnd = 0;
  private hypEnd = 0;

  constructor(
    private readonly forms: WordForms,
    private readonly text: Aligned,
    private readonly claims: Int32Array,
  ) {}

  read(): void {
    const { edits, looping, traits } = this.text;
    const { list, count } = edits;
    // A single error is no matter of spacing.
    const fewest = traits & HAS_DIGIT ? 1 : 2;
    for (let index = 0, lead = 0; index < count; ) {
      const refStart = positionOf(list[index]);
      const hypStart = refStart + lead;
      const first = index;
      const inLoop = looping?.[hypStart] === 1;
      let inRef = refStart;
      let inHyp = hypStart;
      do {
        const kind = kindOf(list[index++]);
        inRef += +(kind !== INSERTION);
        inHyp += +(kind !== DELETION);
      } while (index < count && positionOf(list[index]) === inRef && (looping?.[inHyp] === 1) === inLoop);
      lead = inHyp - inRef;
      if (inLoop) this.claims[LOOP] += index - first;
      else if (index - first >= fewest) this.readStretch(refStart, inRef, hypStart, inHyp, index - first);
    }
  }

  private readStretch(refStart: number, refEnd: number, hypStart: number, hypEnd: number, errors: number): void {
    const { claims } = this;
    if (this.text.isLong && isDropped(refEnd - refStart, hypEnd - hypStart)) {
      claims[DROPPED] += errors;
      return;
    }
    let spacing = 0;
    let numbers = 0;
    let refFrom = refStart;
    let hypFrom = hypStart;
    for (let inRef = refStart; inRef < refEnd; inRef++) {
      const inHyp = this.findRespaced(inRef, refEnd, hypFrom, hypEnd, hypFrom + inRef - refFrom);
      if (inHyp < 0) continue;
      numbers += this.numberErrors(refFrom, inRef, hypFrom, inHyp);
      spacing += Math.max(this.refEnd - inRef, this.hypEnd - inHyp);
      refFrom = this.refEnd;
      hypFrom = this.hypEnd;
      inRef = refFrom - 1;
    }
    numbers += this.numberErrors(refFrom, refEnd, hypFrom, hypEnd);
    claims[SPACING] += Math.min(errors, spacing);
    claims[NUMBERS] += Math.min(Math.max(0, errors - spacing), numbers);
  }

  /** The word of the hypothesis, near `expected`, from which the reference's letters follow with other spaces; or -1. */
  private findRespaced(inRef: number, refEnd: number, hypStart: number, hypEnd: number, expected: number): number {
    const { ref, hyp } = this.text;
    const { traits } = this.forms;
    const last = Math.min(hypEnd, expected + REACH);
    for (let inHyp = Math.max(hypStart, Math.min(expected, hypEnd) - REACH); inHyp < last; inHyp++) {
      const startAlike = ((traits[ref[inRef]] ^ traits[hyp[inHyp]]) & FIRST_BYTE) === 0;
      if (startAlike && ref[inRef] !== hyp[inHyp] && this.spellAlike(inRef, refEnd, inHyp, hypEnd)) return inHyp;
    }
    return -1;
  }

  /** Whether the two sides have the same letters up to a place where both end a word. */
  private spellAlike(refStart: number, refEnd: number, hypStart: number, hypEnd: number): boolean {
    const { ref, hyp } = this.text;
    const { words } = this.forms;
    const { view } = words;
    let inRef = refStart;
    let inHyp = hypStart;
    let left = 0;
    let leftEnd = 0;
    let right = 0;
    let rightEnd = 0;
    do {
      if (left === leftEnd) {
        if (inRef === refEnd) return false;
        left = words.startOf(ref[inRef]);
        leftEnd = words.startOf(ref[inRef++] + 1) - 1;
      }
      if (right === rightEnd) {
        if (inHyp === hypEnd) return false;
        right = words.startOf(hyp[inHyp]);
        rightEnd = words.startOf(hyp[inHyp++] + 1) - 1;
      }
      if (view.getUint8(left++) !== view.getUint8(right++)) return false;
    } while (left < leftEnd || right < rightEnd);
    this.refEnd = inRef;
    this.hypEnd = inHyp;
    return true;
  }

  /** Where one side has digits and the other only words: the errors that saying those digits can account for. */
  private numberErrors(refStart: number, refEnd: number, hypStart: number, hypEnd: number): number {
    const { ref, hyp, traits } = this.text;
    if (!(traits & HAS_DIGIT) || refStart === refEnd || hypStart === hypEnd) return 0;
    const inRef = this.numbersIn(ref, refStart, refEnd);
    const inHyp = this.numbersIn(hyp, hypStart, hypEnd);
    if (inRef.count > 0 === inHyp.count > 0) return 0;
    const words = inRef.count > 0 ? hypEnd - hypStart : refEnd - refStart;
    return Math.max(inRef.count + inHyp.count, Math.min(words, inRef.spoken + inHyp.spoken));
  }

  private numbersIn(ids: Int32Array, start: number, end: number): { count: number; spoken: number } {
    let count = 0;
    let spoken = 0;
    for (let at = start; at < end; at++) {
      const length = this.forms.spokenLength(ids[at]);
      count += +(length > 0);
      spoken += length;
    }
    return { count, spoken };
  }
}
