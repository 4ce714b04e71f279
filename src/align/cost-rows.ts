// The rows of sclite's cost table, one for each node of the reference, cut to a band (Ukkonen's cut-off).
// Invariant: every value kept is the cost of some real path, and every cell of sclite's own path to the goal is kept.
// Costs are single-precision, as sclite's are: where `@` adds its thousandth, the rounding decides ties.
import { NOTHING } from "./alternation.js";
import { smaller } from "./integers.js";
import { JOIN, type Network } from "./network.js";

export const SUBSTITUTION_COST = 4;
export const GAP_COST = 3;
export const NOTHING_COST = Math.fround(0.001);
/** More than rounding can take off the cost of a path. */
const ROUNDING = 1;

/** Computes columns `left` up to `right` of the row at `here`, for `token`, from the row at `above`. */
type Fill = (
  cells: Float32Array,
  above: number,
  here: number,
  hyp: Int32Array,
  token: number,
  left: number,
  right: number,
) => void;

const fillRounded: Fill = (cells, above, here, hyp, token, left, right) => {
  const skip = token === NOTHING ? NOTHING_COST : GAP_COST;
  cells[here + left] = cells[above + left] + skip;
  for (let j = left + 1; j < right; j++) {
    const paired = cells[above + j - 1] + (hyp[j - 1] === token ? 0 : SUBSTITUTION_COST);
    cells[here + j] = Math.min(paired, cells[above + j] + skip, cells[here + j - 1] + GAP_COST);
  }
};

/** The same in integers, which saves a third of the time. Without `@`, every cost is a whole number. */
const fillWhole: Fill = (cells, above, here, hyp, token, left, right) => {
  let diagonal = cells[above + left] | 0;
  let cost = (diagonal + GAP_COST) | 0;
  cells[here + left] = cost;
  for (let j = left + 1; j < right; j++) {
    const up = cells[(above + j) | 0] | 0;
    const paired = (diagonal + ((-(hyp[j - 1] ^ token) >> 31) & SUBSTITUTION_COST)) | 0;
    cost = smaller(smaller(paired, (up + GAP_COST) | 0), (cost + GAP_COST) | 0);
    cells[(here + j) | 0] = cost;
    diagonal = up;
  }
};

export class CostRows {
  hyp: Int32Array = new Int32Array(0);
  /** The cell that the band leads to, and a bound on its value. */
  goalColumn = 0;
  goalCost = 0;
  /** The first free entry of `cells`, which is a stack of rows. */
  end = 0;
  private cells = new Float32Array(4096);
  /** A node's row has the columns from `left` up to but not including `right`; column j is at `origin` + j. */
  private left = new Int32Array(0);
  private right = new Int32Array(0);
  private origin = new Int32Array(0);

  constructor(private readonly network: Network) {}

  /** Starts a table at the row of its first node. */
  open(hyp: Int32Array, hypLength: number, bound: number): void {
    const nodes = this.network.label.length;
    if (nodes > this.left.length) {
      this.left = new Int32Array(nodes);
      this.right = new Int32Array(nodes);
      this.origin = new Int32Array(nodes);
    }
    this.hyp = hyp;
    this.goalColumn = hypLength;
    this.goalCost = bound;
    this.end = 0;
    this.reserve();
    this.cells[0] = 0;
    this.finish(0, 0, 1);
  }

  at(node: number, column: number): number {
    return column >= this.left[node] && column < this.right[node] ? this.cells[this.origin[node] + column] : Infinity;
  }

  /** Pushes the row of a node whose parents' rows are there. */
  add(node: number): void {
    const { label, parent, most } = this.network;
    this.reserve();
    if (most[node] < 0) this.finish(node, 0, 0);
    else if (label[node] === JOIN) this.addJoin(node, parent[node], node - 1);
    else this.addToken(node, parent[node], label[node]);
  }

  /** Drops every row from entry `base` on but those of `nodes`, which are in order. */
  keepOnly(nodes: number[], base: number): void {
    const { left, right, origin } = this;
    this.end = base;
    for (const node of nodes) {
      this.cells.copyWithin(this.end, origin[node] + left[node], origin[node] + right[node]);
      origin[node] = this.end - left[node];
      this.end += right[node] - left[node];
    }
  }

  private addToken(node: number, parent: number, token: number): void {
    const { cells, hyp } = this;
    const left = this.left[parent];
    const right = Math.min(this.right[parent], this.goalColumn + 1);
    if (left >= right) {
      this.finish(node, 0, 0);
      return;
    }
    const above = this.origin[parent];
    const here = this.end - left;
    if (this.network.nothings === 0) fillWhole(cells, above, here, hyp, token, left, right);
    else fillRounded(cells, above, here, hyp, token, left, right);
    if (right > this.goalColumn) this.finish(node, left, right);
    else {
      const paired = cells[above + right - 1] + (hyp[right - 1] === token ? 0 : SUBSTITUTION_COST);
      cells[here + right] = Math.min(paired, cells[here + right - 1] + GAP_COST);
      this.finish(node, left, right + 1);
    }
  }

  private addJoin(node: number, earlier: number, later: number): void {
    const { left, right, cells, end } = this;
    const first = left[earlier] < right[earlier] ? earlier : later;
    const second = left[later] < right[later] ? later : earlier;
    const from = Math.min(left[first], left[second]);
    const to = Math.min(Math.max(right[first], right[second]), this.goalColumn + 1);
    for (let j = from; j < to; j++) cells[end + j - from] = Math.min(this.at(first, j), this.at(second, j));
    this.finish(node, from, Math.max(from, to));
  }

  /** Takes the cells written at `end` as a node's row: lengthens it by insertions, then prunes both its ends. */
  private finish(node: number, from: number, to: number): void {
    const cells = this.cells;
    const origin = this.end - from;
    let left = from;
    let right = to;
    if (left < right && this.network.label[node] !== JOIN) {
      while (right <= this.goalColumn && this.canReachGoal(node, right, cells[origin + right - 1] + GAP_COST)) {
        cells[origin + right] = cells[origin + right - 1] + GAP_COST;
        right++;
      }
    }
    while (left < right && !this.canReachGoal(node, right - 1, cells[origin + right - 1])) right--;
    while (left < right && !this.canReachGoal(node, left, cells[origin + left])) left++;
    this.left[node] = left;
    this.right[node] = right;
    this.origin[node] = origin;
    this.end = origin + right;
  }

  private canReachGoal(node: number, column: number, cost: number): boolean {
    const remaining = this.goalColumn - column;
    const gaps = Math.max(0, remaining - this.network.most[node], this.network.fewest[node] - remaining);
    return cost + GAP_COST * gaps <= this.goalCost + ROUNDING;
  }

  /** Makes room for the widest possible row. */
  private reserve(): void {
    const needed = this.end + this.goalColumn + 1;
    if (needed <= this.cells.length) return;
    const larger = new Float32Array(2 * needed);
    larger.set(this.cells);
    this.cells = larger;
  }
}
