import type { RowTable } from "../table.js";

/** The bits of a rank's entry. The rest is its row. */
export const POSITIVE = 1;
export const FIRST_OF_TIE = 2;
export const ROW_SHIFT = 2;

/** Up to this many rows, a comparison sort is done before a radix sort has cleared its counters. */
const FEW_ROWS = 2000;
const DIGITS = 1 << 16;
const IS_LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

/** Sorts rows stably by the bits of their scores, sixteen at a time from the lowest. */
function radixSort(rows: Uint32Array, scores: Float64Array, width: number, column: number): Uint32Array {
  const words = new Uint16Array(scores.buffer, scores.byteOffset, 4 * scores.length);
  const digits = new Uint16Array(rows.length);
  let [from, to]: Uint32Array[] = [rows, new Uint32Array(rows.length)];
  for (let pass = 0; pass < 4; pass++) {
    const [word, signBit] = [IS_LITTLE_ENDIAN ? pass : 3 - pass, pass === 3 ? DIGITS / 2 : 0];
    const starts = new Uint32Array(DIGITS + 1);
    for (let row = 0, at = column; row < rows.length; row++, at += width) {
      // The bits of a negative number fall as it rises. Minus zero counts as zero.
      digits[row] = scores[at] < 0 ? ~words[4 * at + word] : words[4 * at + word] | signBit;
      starts[digits[row] + 1]++;
    }
    for (let digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (let at = 0; at < from.length; at++) to[starts[digits[from[at]]]++] = from[at];
    [from, to] = [to, from];
  }
  return from;
}

/** The rows by rising score, and equal ones in the order of the file. Each entry is a row with the two bits above. */
export function rank(
  { size, names, values }: RowTable,
  column: number,
  isPositive: (row: number) => boolean,
): Uint32Array {
  const scoreOf = (row: number): number => values[row * names.length + column];
  const rows = new Uint32Array(size);
  for (let row = 0; row < size; row++) rows[row] = row;
  const ranks =
    size > FEW_ROWS && values instanceof Float64Array
      ? radixSort(rows, values, names.length, column)
      : rows.sort((a, b) => scoreOf(a) - scoreOf(b) || a - b);
  for (let at = 0, before = Number.NaN; at < size; at++) {
    const row = ranks[at];
    ranks[at] = (row << ROW_SHIFT) | (scoreOf(row) === before ? 0 : FIRST_OF_TIE) | (isPositive(row) ? POSITIVE : 0);
    before = scoreOf(row);
  }
  return ranks;
}

/** For each distinct score, from the highest down: the weight of the positives and negatives that reach it. */
export class Curve {
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
  /** The index of the last point. Point 0 has none of the rows. */
  last = 0;

  constructor(size: number) {
    this.positives = new Float64Array(size + 1);
    this.negatives = new Float64Array(size + 1);
  }

  /** For a part of a ranking, it starts from the weights above that part. */
  trace(ranks: Uint32Array, weights: Float64Array, positivesAbove = 0, negativesAbove = 0): this {
    const { positives, negatives } = this;
    positives[0] = positivesAbove;
    negatives[0] = negativesAbove;
    let positive = positivesAbove;
    let all = positivesAbove + negativesAbove;
    let reached = all;
    let last = 0;
    for (let at = ranks.length - 1; at >= 0; at--) {
      const entry = ranks[at];
      const weight = weights[entry >>> ROW_SHIFT];
      all += weight;
      positive += weight * (entry & POSITIVE);
      if ((entry & FIRST_OF_TIE) === 0) continue;
      positives[last + 1] = positive;
      negatives[last + 1] = all - positive;
      // A score that a resample does not have makes no point. A branch on that would be a coin toss for the processor.
      last += Number(all > reached);
      reached = all;
    }
    this.last = last;
    return this;
  }

  get allPositives(): number {
    return this.positives[this.last];
  }

  get allNegatives(): number {
    return this.negatives[this.last];
  }
}
