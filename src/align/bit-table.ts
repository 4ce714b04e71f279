// The distance table as bit vectors: Myers, "A fast bit-vector algorithm for approximate string matching based on
// dynamic programming" (1999), in its block form. Some vectors are kept negated, which takes a third of the operations
// out of the chain from one column to the next.
// Invariant: bit r of `plus` is set when the cell r + 1 rows into a block is one more than the cell above it, and bit r
// of `noMinus` unless it is one less. `steps[j]` is 0, 1 or 3 where cell j + 1 of the current row is one more than the
// cell to its left, the same, or one less.
// The table is swept a few rows at a time, so the match masks cover those rows only, whatever the alphabet's size.
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";
import { scratch } from "./scratch.js";

/** The rows that one sweep covers: two blocks of 32. */
export const STRIPE = 64;

/** The step of a cell that is reached by an insertion. */
export const RISES = 0;

/** More diagonals than any table has. */
const ALL_DIAGONALS = 1 << 28;

export const blocksIn = (rows: number): number => (rows + 31) >> 5;

export function bitCount(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Rows are positions in the reference, columns in the hypothesis. Both begin at `start`. */
export class BitTable {
  readonly gapCost: number = 1;
  readonly substitutionCost: number = 1;
  ref: Int32Array = new Int32Array(0);
  start = 0;
  /** The cell that the traceback has reached, and its value: the cost of the edits still to be written. */
  row = 0;
  column = 0;
  cost = 0;

  /** Takes up a pair, with the traceback at its last cell and the first row in `steps`. */
  open(ref: Int32Array, hyp: Int32Array, start: number, refEnd: number, hypEnd: number): void {
    this.ref = ref;
    this.start = start;
    this.row = refEnd;
    this.column = hypEnd;
    if (hypEnd > scratch.steps.length) {
      scratch.steps = new Uint8Array(2 * hypEnd);
      scratch.columns = new Int32Array(2 * hypEnd);
    }
    const { steps, columns } = scratch;
    // No less than the largest token, and less than twice as much.
    let union = 0;
    for (let i = start; i < refEnd; i++) union |= ref[i];
    for (let j = start; j < hypEnd; j++) {
      const token = hyp[j];
      union |= token;
      columns[j] = token << 1;
      steps[j] = RISES;
    }
    if (2 * union >= scratch.masks.length) scratch.masks = new Int32Array(4 << (31 - Math.clz32(union)));
  }

  /** By how much a cell's value is more than that of the cell to its left. */
  differenceOf(step: number): number {
    return 1 - ((step + 1) >> 1);
  }

  /**
   * Moves columns `left` to `right` of the current row, `top`, down a stripe, reaching `left` by deletions alone.
   * Returns by how much the value in `right` grew.
   */
  sweep(top: number, left: number, right: number): number {
    const { ref } = this;
    const { columns, masks, steps } = scratch;
    for (let r = 0; r < STRIPE; r++) masks[(ref[top + r] << 1) | (r >> 5)] |= 1 << r;
    let plus = -1;
    let noMinus = -1;
    let lowerPlus = -1;
    let lowerNoMinus = -1;
    for (let j = left | 0; j < right; j = (j + 1) | 0) {
      const at = columns[j];
      const step = steps[j];
      const fallsIn = step >> 1;
      let equal = masks[at];
      let unlike = noMinus & ~equal;
      equal |= fallsIn;
      let level = (((equal & plus) + plus) ^ plus) | equal;
      let noRise = (level | plus) & noMinus;
      let falls = level & plus;
      const noRiseBetween = noRise >>> 31;
      const fallsBetween = falls >>> 31;
      noRise = (noRise << 1) | (step & 1);
      plus = (falls << 1) | fallsIn | (unlike & noRise);
      noMinus = noRise | unlike;

      equal = masks[at | 1];
      unlike = lowerNoMinus & ~equal;
      equal |= fallsBetween;
      level = (((equal & lowerPlus) + lowerPlus) ^ lowerPlus) | equal;
      noRise = (level | lowerPlus) & lowerNoMinus;
      falls = level & lowerPlus;
      steps[j] = (noRise >>> 31) | ((falls >>> 31) << 1);
      noRise = (noRise << 1) | noRiseBetween;
      lowerPlus = (falls << 1) | fallsBetween | (unlike & noRise);
      lowerNoMinus = noRise | unlike;
    }
    for (let r = 0; r < STRIPE; r++) masks[(ref[top + r] << 1) | (r >> 5)] = 0;
    return bitCount(plus) + bitCount(lowerPlus) + bitCount(noMinus) + bitCount(lowerNoMinus) - STRIPE;
  }

  /** Like `sweep`, for up to 32 rows. It keeps two vectors a column from `keepAt` on, starting with those of `left`. */
  protected fillBlock(top: number, rows: number, left: number, right: number, keepAt: number): number {
    const { ref } = this;
    const { columns, masks, steps, vectors } = scratch;
    for (let r = 0; r < rows; r++) masks[ref[top + r] << 1] |= 1 << r;
    let plus = -1;
    let noMinus = -1;
    let at = keepAt | 0;
    vectors[at] = plus;
    vectors[at | 1] = noMinus;
    for (let j = left | 0; j < right; j = (j + 1) | 0) {
      const step = steps[j];
      const fallsIn = step >> 1;
      const mask = masks[columns[j]];
      const equal = mask | fallsIn;
      const carried = equal & plus;
      const sum = (carried + plus) | 0;
      const noRise = (sum | (plus | equal)) & noMinus;
      const falls = carried | (plus & ~sum);
      const unlike = noMinus & ~mask;
      const shifted = (noRise << 1) | (step & 1);
      steps[j] = (noRise >>> 31) | ((falls >>> 31) << 1);
      plus = (falls << 1) | fallsIn | (unlike & shifted);
      noMinus = shifted | unlike;
      at = (at + 2) | 0;
      vectors[at] = plus;
      vectors[at | 1] = noMinus;
    }
    for (let r = 0; r < rows; r++) masks[ref[top + r] << 1] = 0;
    return bitCount(plus << (32 - rows)) + bitCount(noMinus << (32 - rows)) - rows;
  }

  /**
   * Like `sweep`, but as far as the traceback's cell, and keeping the vectors for `traceBack`.
   * It covers at least the diagonals from `low` to `high`, where a diagonal is a column less a row.
   */
  record(top: number, left: number, low: number = -ALL_DIAGONALS, high: number = ALL_DIAGONALS): number {
    const { row, column } = this;
    const size = 2 * (column - left + 1);
    const needed = size * blocksIn(row - top);
    if (needed > scratch.vectors.length) scratch.vectors = new Int32Array(needed + (needed >> 2));
    let growth = 0;
    for (let first = top, at = 0; first < row; first += 32, at += size) {
      const rows = Math.min(32, row - first);
      const from = Math.max(left, first + low);
      growth += this.fillBlock(first, rows, from, Math.min(column, first + rows + high), at + 2 * (from - left));
    }
    return growth;
  }

  /** Readies the list for the traceback, once `cost` is that of the whole pair. */
  makeRoom(out: Edits): void {
    out.resize(this.cost);
  }

  /** Writes the edits from the traceback's cell up to row `top`, through what `record` kept (Hyyrö, 2004). */
  traceBack(top: number, left: number, { list }: Edits): void {
    const { ref } = this;
    const { columns, vectors } = scratch;
    let { row, column, cost } = this;
    const size = 2 * (column - left + 1);
    while (row > top && cost > 0) {
      const above = (row - top - 1) | 0;
      const at = (Math.imul(above >> 5, size) + ((column - left) << 1)) | 0;
      if (vectors[at] & (1 << above)) list[--cost] = editAt(--row, DELETION);
      else if (vectors[(at - 1) | 0] & (1 << above)) {
        // Hits and substitutions alternate at random, so the edit is written either way, and kept if it is one.
        list[cost - 1] = editAt(--row, SUBSTITUTION);
        cost -= -((ref[row] << 1) ^ columns[--column]) >>> 31;
      } else {
        list[--cost] = editAt(row, INSERTION);
        column--;
      }
    }
    if (top === this.start) while (cost > 0) list[--cost] = editAt(top, INSERTION);
    // With no cost left, all that remains is hits.
    this.row = top;
    this.column = column - (row - top);
    this.cost = cost;
  }

  /**
   * Aligns the open pair in one piece, keeping two bits for each cell. Only the diagonals that a path within the
   * `expected` cost can reach are filled (Ukkonen, 1985). If the cost proves higher, it is the bound of a second try.
   */
  alignWhole(out: Edits, expected: number = ALL_DIAGONALS): void {
    const { start, row, column, gapCost } = this;
    const lead = column - row;
    const spare = Math.max(0, ((expected / gapCost) | 0) - Math.abs(lead)) >> 1;
    const cost =
      gapCost * (column - start) + this.record(start, start, Math.min(0, lead) - spare, Math.max(0, lead) + spare);
    if (cost >= gapCost * (Math.abs(lead) + 2 * spare + 2)) {
      scratch.steps.fill(RISES, start, column);
      this.alignWhole(out, cost);
      return;
    }
    this.cost = cost;
    this.makeRoom(out);
    this.traceBack(start, start, out);
  }
}
