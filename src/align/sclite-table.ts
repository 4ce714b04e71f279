// sclite's cost table as bit vectors, for a reference with no alternations. A path to cell (i, j) costs 3(i + j), less
// twice its gain: 3 for each hit and 1 for each substitution. Neighbouring cells differ by a gain of 0 to 3, so a
// column is three bit vectors, as in BitPAl (Loving, Hernandez and Benson, 2014).
// Invariant: bit r of `under1`, `under2` or `under3` is set when the cell r + 1 rows into a block gains less than that
// over the cell above it. `steps[j]` is 0, 1, 3 or 7 where cell j + 1 gains 0, 1, 2 or 3 over the cell to its left.
import { BitTable, bitCount, STRIPE } from "./bit-table.js";
import { GAP_COST, SUBSTITUTION_COST } from "./cost-rows.js";
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";
import { scratch } from "./scratch.js";

export class ScliteTable extends BitTable {
  override readonly gapCost: number = GAP_COST;
  override readonly substitutionCost: number = SUBSTITUTION_COST;
  /** The traceback fills the edit list from its end, and has got this far. A cost does not tell how many edits it has. */
  private listAt = 0;

  override differenceOf(step: number): number {
    return 3 - 2 * ((step & 1) + ((step >> 1) & 1) + (step >> 2));
  }

  override sweep(top: number, left: number, right: number): number {
    return this.fillBlock(top, 32, left, right, -1) + this.fillBlock(top + 32, STRIPE - 32, left, right, -1);
  }

  override makeRoom(out: Edits): void {
    out.resize(Math.ceil(this.cost / GAP_COST));
    this.listAt = out.count;
  }

  /** Ties go to a hit or substitution, then an insertion, then a deletion. */
  override traceBack(top: number, left: number, out: Edits): void {
    const { ref } = this;
    const { columns, vectors } = scratch;
    const { list } = out;
    let { row, column, cost, listAt } = this;
    const width = column - left + 1;
    while (row > top) {
      const bit = 1 << (row - top - 1);
      const at = 2 * (((row - top - 1) >> 5) * width + column - left);
      if (vectors[at] & bit) {
        if (ref[--row] << 1 === columns[--column]) continue;
        list[--listAt] = editAt(row, SUBSTITUTION);
        cost -= SUBSTITUTION_COST;
        continue;
      }
      if (vectors[at + 1] & bit) {
        list[--listAt] = editAt(row, INSERTION);
        column--;
      } else list[--listAt] = editAt(--row, DELETION);
      cost -= GAP_COST;
    }
    if (top === this.start) {
      for (; column > top; column--) list[--listAt] = editAt(top, INSERTION);
      list.copyWithin(0, listAt, out.count);
      out.count -= listAt;
    }
    this.row = row;
    this.column = column;
    this.cost = cost;
    this.listAt = listAt;
  }

  /** Keeps the cells that a pairing reaches, and those that an insertion does. With a negative `keepAt`, it keeps none. */
  protected override fillBlock(top: number, rows: number, left: number, right: number, keepAt: number): number {
    const { ref } = this;
    const { columns, masks, steps, vectors } = scratch;
    for (let r = 0; r < rows; r++) masks[ref[top + r] << 1] |= 1 << r;
    let under1 = -1;
    let under2 = -1;
    let under3 = -1;
    let at = keepAt | 0;
    if (at >= 0) vectors[at] = vectors[at | 1] = 0;
    for (let j = left | 0; j < right; j = (j + 1) | 0) {
      const step = steps[j];
      const hits = masks[columns[j]];
      // `across` is a cell's gain over the one to its left, and `above` the same of the cell above it. A gain of 2 or 3
      // runs on down through the rows that gain nothing, as a carry runs through an addition.
      const starts3 = under1 & hits;
      const above3 = (under1 + starts3 + (step >> 2)) ^ under1 ^ starts3;
      const offered3 = hits | above3;
      const starts2 = under2 & offered3;
      const runs2 = under1 | starts2;
      const above2 = (runs2 + starts2 + ((step >> 1) & 1)) ^ runs2 ^ starts2;
      const offered2 = hits | above2;
      const across3 = under1 & offered3;
      const across2 = (under1 & offered2) | starts2;
      const across1 = under1 | (under2 & offered2) | (under3 & offered3);
      steps[j] = (across1 >>> 31) | ((across2 >>> 31) << 1) | ((across3 >>> 31) << 2);
      const above1 = (across1 << 1) | (step & 1);
      // The cells that gain less than 2, and less than 3, over the one before them on the diagonal.
      const diagonalUnder2 = under2 & ~offered2;
      const diagonalUnder3 = under3 & ~offered3;
      under1 = above1 & (diagonalUnder2 | above2) & (diagonalUnder3 | above3);
      under2 = (diagonalUnder2 | above1) & (diagonalUnder3 | above2);
      under3 = diagonalUnder3 | above1;
      if (at < 0) continue;
      at = (at + 2) | 0;
      vectors[at] = hits | diagonalUnder2;
      vectors[at | 1] = ~across1;
    }
    for (let r = 0; r < rows; r++) masks[ref[top + r] << 1] = 0;
    const spare = 32 - rows;
    return 2 * (bitCount(under1 << spare) + bitCount(under2 << spare) + bitCount(under3 << spare)) - GAP_COST * rows;
  }
}
