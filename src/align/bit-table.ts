// The distance table as bit vectors: Myers, "A fast bit-vector algorithm for approximate string matching based on
// dynamic programming" (1999), in its block form.
// Invariant: bit r of `plus` (`minus`) is set when the cell r + 1 rows into a block is one more (less) than the cell
// above it, and `steps[j]` says the same of cell j + 1 of the current row and the cell to its left.
// The table is swept a few rows at a time, so the match masks cover those rows only, whatever the alphabet's size.
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";

/** The rows that one sweep covers: two blocks of 32. */
export const STRIPE = 64;

/** A step is 1 where the row rises, 2 where it falls, and otherwise 0. */
export const RISES = 1;

/** Up to this many words of bit vectors, filling them all is quicker than finding a band. */
export const SMALL_TABLE = 4096;

export const blocksIn = (rows: number): number => (rows + 31) >> 5;

export function bitCount(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The bits of every token together: no less than the largest token, and less than twice as much. */
function unionOf(tokens: Int32Array, start: number, end: number): number {
  let union = 0;
  for (let i = start; i < end; i++) union |= tokens[i];
  return union;
}

/** Rows are positions in the reference, columns in the hypothesis. Both begin at `start`. */
export class BitTable {
  readonly gapCost: number = 1;
  readonly substitutionCost: number = 1;
  ref: Int32Array = new Int32Array(0);
  hyp: Int32Array = new Int32Array(0);
  start = 0;
  steps = new Uint8Array(1024);
  /** The cell that the traceback has reached, and its value: the cost of the edits still to be written. */
  row = 0;
  column = 0;
  cost = 0;
  /** Two words for each token, marking the rows that hold it. All zero between sweeps. */
  protected masks = new Int32Array(1024);
  /** `plus` and `minus` for each column of each block that `record` covered. A small table never makes it grow. */
  protected vectors = new Int32Array(4 * SMALL_TABLE);

  /** Takes up a pair, with the traceback at its last cell and the first row in `steps`. */
  open(ref: Int32Array, hyp: Int32Array, start: number, refEnd: number, hypEnd: number): void {
    this.ref = ref;
    this.hyp = hyp;
    this.start = start;
    this.row = refEnd;
    this.column = hypEnd;
    const words = 2 * ((unionOf(ref, start, refEnd) | unionOf(hyp, start, hypEnd)) + 1);
    if (words > this.masks.length) this.masks = new Int32Array(2 ** Math.ceil(Math.log2(words)));
    if (hypEnd > this.steps.length) this.steps = new Uint8Array(2 * hypEnd);
    const steps = this.steps;
    for (let j = start; j < hypEnd; j++) steps[j] = RISES;
  }

  /** By how much a cell's value is more than that of the cell to its left. */
  differenceOf(step: number): number {
    return (step & 1) - (step >> 1);
  }

  /**
   * Moves columns `left` to `right` of the current row, `top`, down a stripe, reaching `left` by deletions alone.
   * Returns by how much the value in `right` grew.
   */
  sweep(top: number, left: number, right: number): number {
    const { ref, hyp, masks, steps } = this;
    for (let r = 0; r < STRIPE; r++) masks[2 * ref[top + r] + (r >> 5)] |= 1 << r;
    let plus = -1;
    let minus = 0;
    let lowerPlus = -1;
    let lowerMinus = 0;
    for (let j = left | 0; j < right; j++) {
      const at = hyp[j] << 1;
      const step = steps[j];
      const fallsIn = step >> 1;
      let equal = masks[at] | minus | fallsIn;
      let level = (((equal & plus) + plus) ^ plus) | equal;
      const rises = minus | ~(level | plus);
      const falls = plus & level;
      let shifted = (rises << 1) | (step & 1);
      plus = (falls << 1) | fallsIn | ~(level | shifted);
      minus = shifted & level;

      const fallsBetween = falls >>> 31;
      equal = masks[at | 1] | lowerMinus | fallsBetween;
      level = (((equal & lowerPlus) + lowerPlus) ^ lowerPlus) | equal;
      const lowerRises = lowerMinus | ~(level | lowerPlus);
      const lowerFalls = lowerPlus & level;
      steps[j] = (lowerRises >>> 31) | ((lowerFalls >>> 31) << 1);
      shifted = (lowerRises << 1) | (rises >>> 31);
      lowerPlus = (lowerFalls << 1) | fallsBetween | ~(level | shifted);
      lowerMinus = shifted & level;
    }
    for (let r = 0; r < STRIPE; r++) masks[2 * ref[top + r] + (r >> 5)] = 0;
    return bitCount(plus) + bitCount(lowerPlus) - bitCount(minus) - bitCount(lowerMinus);
  }

  /** Like `sweep`, but as far as the traceback's cell, and keeping the vectors for `traceBack`. */
  record(top: number, left: number): number {
    const { ref, hyp, masks, steps, row, column } = this;
    this.reserve(2 * blocksIn(row - top) * (column - left + 1));
    const vectors = this.vectors;
    let growth = 0;
    let at = 0;
    for (let first = top; first < row; first += 32) {
      const rows = Math.min(32, row - first);
      for (let r = 0; r < rows; r++) masks[2 * ref[first + r]] |= 1 << r;
      let plus = -1;
      let minus = 0;
      vectors[at++] = plus;
      vectors[at++] = minus;
      for (let j = left; j < column; j++) {
        const step = steps[j];
        const equal = masks[hyp[j] << 1] | minus | (step >> 1);
        const level = (((equal & plus) + plus) ^ plus) | equal;
        const rises = minus | ~(level | plus);
        const falls = plus & level;
        steps[j] = (rises >>> 31) | ((falls >>> 31) << 1);
        const shifted = (rises << 1) | (step & 1);
        plus = (falls << 1) | (step >> 1) | ~(level | shifted);
        minus = shifted & level;
        vectors[at++] = plus;
        vectors[at++] = minus;
      }
      for (let r = 0; r < rows; r++) masks[2 * ref[first + r]] = 0;
      growth += bitCount(plus << (32 - rows)) - bitCount(minus << (32 - rows));
    }
    return growth;
  }

  /** Readies the list for the traceback, once `cost` is that of the whole pair. */
  makeRoom(out: Edits): void {
    out.resize(this.cost);
  }

  /** Writes the edits from the traceback's cell up to row `top`, through what `record` kept (Hyyrö, 2004). */
  traceBack(top: number, left: number, { list }: Edits): void {
    const { ref, hyp, vectors } = this;
    let { row, column, cost } = this;
    const width = column - left + 1;
    while (row > top) {
      const bit = 1 << (row - top - 1);
      const at = 2 * (((row - top - 1) >> 5) * width + column - left);
      if (vectors[at] & bit) list[--cost] = editAt(--row, DELETION);
      else if (vectors[at - 1] & bit) {
        list[--cost] = editAt(row, INSERTION);
        column--;
      } else if (ref[--row] !== hyp[--column]) list[--cost] = editAt(row, SUBSTITUTION);
    }
    if (top === this.start) while (cost > 0) list[--cost] = editAt(top, INSERTION);
    this.row = row;
    this.column = column;
    this.cost = cost;
  }

  /** Aligns the open pair in one piece, keeping two bits for each cell. */
  alignWhole(out: Edits): void {
    this.cost = this.gapCost * (this.column - this.start) + this.record(this.start, this.start);
    this.makeRoom(out);
    this.traceBack(this.start, this.start, out);
  }

  protected reserve(size: number): void {
    if (size > this.vectors.length) this.vectors = new Int32Array(size + (size >> 2));
  }
}
