import type { RowTable } from "../table.js";

/** The bits of a rank's entry. The rest is its row. */
export const POSITIVE = 1;
export const FIRST_OF_TIE = 2;
const ROW_SHIFT = 2;

/** The rows by rising score, and equal ones in the order of the file. Each entry is a row with the two bits above. */
export function rank(
  { size, names, values }: RowTable,
  column: number,
  isPositive: (row: number) => boolean,
): Uint32Array {
  const scoreOf = (row: number): number => values[row * names.length + column] + 0;
  // The native sort takes no comparator and is several times faster, so each row then looks its place up.
  const sorted = new Float64Array(size).map((_, row) => scoreOf(row)).sort();
  const placed = new Uint32Array(size);
  const ranks = new Uint32Array(size);
  for (let row = 0; row < size; row++) {
    const score = scoreOf(row);
    let first = 0;
    for (let end = size; first < end; ) {
      const middle = (first + end) >>> 1;
      if (sorted[middle] < score) first = middle + 1;
      else end = middle;
    }
    const flags = (placed[first] === 0 ? FIRST_OF_TIE : 0) | (isPositive(row) ? POSITIVE : 0);
    ranks[first + placed[first]++] = (row << ROW_SHIFT) | flags;
  }
  return ranks;
}

/** For each distinct score, from the highest down: the weight of the positives and negatives that reach it. */
export class Curve {
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
  /** The index of the last point. Point 0 accepts nothing. */
  last = 0;

  constructor(size: number) {
    this.positives = new Float64Array(size + 1);
    this.negatives = new Float64Array(size + 1);
  }

  trace(ranks: Uint32Array, weights: Float64Array): this {
    const { positives, negatives } = this;
    let all = 0;
    let positive = 0;
    let reached = 0;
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
