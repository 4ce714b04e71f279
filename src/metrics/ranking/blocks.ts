import { Curve, FIRST_OF_TIE, POSITIVE, ROW_SHIFT } from "./ranking.js";

const BLOCK_SIZE = 256;

/**
 * A ranking cut into blocks between distinct scores, from the highest down. Reading a million weights in the order of
 * rank misses the cache each time, so a resample is summed by block in the order of rows, and traced only where needed.
 */
export class Blocks {
  /** Point b has the weight of the blocks before block b. */
  readonly outline: Curve;
  /** Block b has the ranks from `bounds[b + 1]` up to `bounds[b]`. */
  readonly #bounds: number[];
  /** For each row: twice its block, and one more for a positive. */
  readonly #cells: Uint32Array;
  readonly #sums: Float64Array;
  #detail = new Curve(0);

  constructor(private readonly ranks: Uint32Array) {
    const bounds = [ranks.length];
    this.#cells = new Uint32Array(ranks.length);
    for (let at = ranks.length - 1; at >= 0; at--) {
      const block = bounds.length - 1;
      this.#cells[ranks[at] >>> ROW_SHIFT] = 2 * block + (ranks[at] & POSITIVE);
      if (at === 0 || (bounds[block] - at >= BLOCK_SIZE && ranks[at] & FIRST_OF_TIE)) bounds.push(at);
    }
    this.#bounds = bounds;
    this.#sums = new Float64Array(2 * bounds.length);
    this.outline = new Curve(bounds.length);
    this.outline.last = bounds.length - 1;
  }

  /** Draws the outline for these weights. */
  sum(weights: Float64Array): Curve {
    const [cells, sums] = [this.#cells, this.#sums.fill(0)];
    for (let row = 0; row < cells.length; row++) sums[cells[row]] += weights[row];
    const { positives, negatives, last } = this.outline;
    for (let block = 0; block < last; block++) {
      negatives[block + 1] = negatives[block] + sums[2 * block];
      positives[block + 1] = positives[block] + sums[2 * block + 1];
    }
    return this.outline;
  }

  /** The whole curve between two points of the outline, for the weights that were last summed. */
  between(from: number, to: number, weights: Float64Array): Curve {
    const ranks = this.ranks.subarray(this.#bounds[to], this.#bounds[from]);
    if (this.#detail.positives.length <= ranks.length) this.#detail = new Curve(ranks.length);
    return this.#detail.trace(ranks, weights, this.outline.positives[from], this.outline.negatives[from]);
  }
}
