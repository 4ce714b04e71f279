// The alignment of NIST's sclite: a cheapest path through the table of a word network against the hypothesis (Fiscus
// et al., "Multiple dimension Levenshtein edit distance calculations", 2006), traced from its end. Ties go to a hit or
// substitution, then an insertion, then a deletion; and to the earlier branch of an alternation.
import { NOTHING } from "./alternation.js";
import { Band } from "./band.js";
import { blocksIn } from "./bit-table.js";
import { CostRows, GAP_COST, SUBSTITUTION_COST } from "./cost-rows.js";
import { DELETION, type Edits, editAt, INSERTION, kindOf, SUBSTITUTION } from "./edits.js";
import { JOIN, Network } from "./network.js";
import { ScliteTable } from "./sclite-table.js";
import { SMALL_TABLE } from "./scratch.js";
import { alignUnitCost } from "./unit-cost.js";

/** The cells kept for the traceback at one time. */
const CELL_BUDGET = 1 << 19;
/** The most that passing one `@` can add to a cost, once rounded. */
const MOST_FOR_NOTHING = 0.002;

function hasMarkers(ref: Int32Array, length: number): boolean {
  let union = 0;
  for (let i = 0; i < length; i++) union |= ref[i];
  return union < 0;
}

/** Any alignment bounds the cost, and the one with unit costs is quick to find and nearly as cheap. */
function costOfSomeAlignment(path: Int32Array, length: number, hyp: Int32Array, hypLength: number, out: Edits): number {
  alignUnitCost(path, length, hyp, hypLength, out);
  let cost = 0;
  for (let i = 0; i < out.count; i++) cost += kindOf(out.list[i]) === SUBSTITUTION ? SUBSTITUTION_COST : GAP_COST;
  return cost;
}

export class ScliteAligner {
  private readonly table = new ScliteTable();
  private readonly band: Band;
  private readonly network = new Network();
  private readonly rows = new CostRows(this.network);
  /** The node that the traceback has reached; its column and cost are the goal of `rows`. */
  private node = 0;
  /** The traceback fills the ends of the reference and of the edit list; these are where it has got to. */
  private pathAt = 0;
  private listAt = 0;

  constructor(
    private readonly cellBudget: number = CELL_BUDGET,
    checkpointBytes?: number,
  ) {
    this.band = new Band(this.table, checkpointBytes);
  }

  align(ref: Int32Array, refLength: number, hyp: Int32Array, hypLength: number, out: Edits): number {
    if (hasMarkers(ref, refLength)) return this.alignNetwork(ref, refLength, hyp, hypLength, out);
    let refEnd = refLength;
    let hypEnd = hypLength;
    // A common suffix is all hits. A common prefix need not be, since the path is traced from its end.
    while (refEnd > 0 && hypEnd > 0 && ref[refEnd - 1] === hyp[hypEnd - 1]) {
      refEnd--;
      hypEnd--;
    }
    this.table.open(ref, hyp, 0, refEnd, hypEnd);
    if (blocksIn(refEnd) * hypEnd <= Math.min(SMALL_TABLE, this.cellBudget)) this.table.alignWhole(out);
    else this.band.align(out);
    return refLength;
  }

  private alignNetwork(ref: Int32Array, refLength: number, hyp: Int32Array, hypLength: number, out: Edits): number {
    const { network, rows } = this;
    network.read(ref, refLength);
    const bound = costOfSomeAlignment(ref, network.writeFirstPath(ref), hyp, hypLength, out);

    out.resize(Math.ceil(bound / GAP_COST));
    this.node = network.size - 1;
    this.pathAt = refLength;
    this.listAt = out.count;
    network.measureTo(1, this.node);
    rows.open(hyp, hypLength, bound + MOST_FOR_NOTHING * network.nothings);
    this.traceBackTo(1, ref, out.list);

    const unused = this.pathAt;
    for (let column = rows.goalColumn; column > 0; column--) out.list[--this.listAt] = editAt(unused, INSERTION);
    const { listAt } = this;
    out.count -= listAt;
    for (let i = 0; i < out.count; i++) out.list[i] = out.list[listAt + i] - editAt(unused, 0);
    ref.copyWithin(0, unused, refLength);
    return refLength - unused;
  }

  /**
   * Takes the traceback to a node before `first`, given the rows that the nodes from there on follow. When the rows
   * outgrow the budget, only those that later nodes follow are kept; past halfway, they are the start of a recursion.
   * `network` must have been measured to the traceback's node.
   */
  private traceBackTo(first: number, path: Int32Array, list: Int32Array): void {
    const { network, rows } = this;
    const base = rows.end;
    while (this.node >= first) {
      const goal = this.node;
      let split = first;
      let kept: number[] | undefined;
      let node = first;
      rows.end = base;
      while (true) {
        const limit = rows.end + this.cellBudget;
        while (node <= goal && rows.end < limit) rows.add(node++);
        if (node > goal) break;
        kept ??= [];
        for (; split < node; split++) kept.push(split);
        kept = kept.filter((earlier) => network.lastChild[earlier] >= split);
        rows.keepOnly(kept, base);
        if (2 * split > first + goal) break;
      }
      if (node > goal) this.walkBackTo(split, path, list);
      else this.traceBackTo(split, path, list);
      if (this.node >= first) network.measureTo(first, this.node);
    }
  }

  /** Follows the path through rows that are all there, to a node before `first`. */
  private walkBackTo(first: number, path: Int32Array, list: Int32Array): void {
    const rows = this.rows;
    const { label, parent } = this.network;
    let { node, pathAt, listAt } = this;
    let column = rows.goalColumn;
    while (node >= first) {
      const cost = rows.at(node, column);
      const token = label[node];
      const before = parent[node];
      if (token === JOIN) {
        node = rows.at(before, column) === cost ? before : node - 1;
        continue;
      }
      const isHit = column > 0 && rows.hyp[column - 1] === token;
      if (Math.fround(rows.at(before, column - 1) + (isHit ? 0 : SUBSTITUTION_COST)) === cost) {
        path[--pathAt] = token;
        if (!isHit) list[--listAt] = editAt(pathAt, SUBSTITUTION);
        node = before;
        column--;
      } else if (Math.fround(rows.at(node, column - 1) + GAP_COST) === cost) {
        list[--listAt] = editAt(pathAt, INSERTION);
        column--;
      } else {
        if (token !== NOTHING) {
          path[--pathAt] = token;
          list[--listAt] = editAt(pathAt, DELETION);
        }
        node = before;
      }
    }
    rows.goalColumn = column;
    rows.goalCost = rows.at(node, column);
    this.node = node;
    this.pathAt = pathAt;
    this.listAt = listAt;
  }
}

const aligner = new ScliteAligner();

/**
 * Aligns as sclite does. `ref` may hold balanced alternation markers, with no empty branch. It is rewritten to the
 * tokens of the chosen path, which the edits index, and the length of that path is returned.
 */
export function alignSclite(
  ref: Int32Array,
  refLength: number,
  hyp: Int32Array,
  hypLength: number,
  out: Edits,
): number {
  return aligner.align(ref, refLength, hyp, hypLength, out);
}
