// sclite's alignment in full: alternations on both sides, words that may be left out, and words that match without
// being equal. Costs and ties are those of `sclite.ts`, which is much faster where it applies. Each cell carries the
// counts of its path, so only the rows that a later node follows are kept.
import { NOTHING } from "./alternation.js";
import { GAP_COST, NOTHING_COST, SUBSTITUTION_COST } from "./cost-rows.js";
import type { EditCounts } from "./counts.js";
import { JOIN, Network } from "./network.js";

const OPTIONAL_COST = 2;
/** A cell holds its cost and then these. Single precision counts exactly up to 16 million. */
const [HITS, SUBSTITUTIONS, DELETIONS, INSERTIONS, CELL] = [1, 2, 3, 4, 5];
/** A step that counts as nothing adds to the place of the cost, which is then written. */
const UNCOUNTED = 0;

export interface WordRules {
  /** Such a token counts as a hit if the other side lacks it. */
  isOptional(token: number): boolean;
  matches(ref: number, hyp: number): boolean;
}

/** A network, with what it costs and counts as to pass each node unpaired. */
class Side extends Network {
  readonly gapCosts: Float32Array;
  readonly gapKinds: Uint8Array;

  constructor(tokens: Int32Array, rules: WordRules, gapKind: number) {
    super();
    this.read(tokens, tokens.length);
    this.gapCosts = new Float32Array(this.size).fill(NOTHING_COST);
    this.gapKinds = new Uint8Array(this.size).fill(UNCOUNTED);
    for (let node = 1; node < this.size; node++) {
      if (this.label[node] < 0) continue;
      const isOptional = rules.isOptional(this.label[node]);
      this.gapCosts[node] = isOptional ? OPTIONAL_COST : GAP_COST;
      this.gapKinds[node] = isOptional ? HITS : gapKind;
    }
  }
}

/** Writes the cell at `to` as the path of the one at `from` and one more step. */
function extend(row: Float32Array, to: number, source: Float32Array, from: number, cost: number, kind: number): void {
  row[to + HITS] = source[from + HITS];
  row[to + SUBSTITUTIONS] = source[from + SUBSTITUTIONS];
  row[to + DELETIONS] = source[from + DELETIONS];
  row[to + INSERTIONS] = source[from + INSERTIONS];
  row[to + kind]++;
  row[to] = cost;
}

/** Fills the row of a reference node. The start has no row `above` it. */
function fillRow(row: Float32Array, above: Float32Array, ref: Side, node: number, hyp: Side, rules: WordRules): void {
  const { label, parent, gapCosts, gapKinds, size } = hyp;
  const token = node === 0 ? NOTHING : ref.label[node];
  const skip = node === 0 ? Infinity : ref.gapCosts[node];
  const skipKind = ref.gapKinds[node];
  if (node > 0) extend(row, 0, above, 0, above[0] + skip, skipKind);
  for (let column = 1, here = CELL; column < size; column++, here += CELL) {
    const before = CELL * parent[column];
    if (label[column] === JOIN) {
      const from = row[here - CELL] < row[before] ? here - CELL : before;
      extend(row, here, row, from, row[from], UNCOUNTED);
      continue;
    }
    const canPair = token >= 0 && label[column] >= 0;
    const isHit = canPair && rules.matches(token, label[column]);
    const paired = canPair ? Math.fround(above[before] + (isHit ? 0 : SUBSTITUTION_COST)) : Infinity;
    const inserted = Math.fround(row[before] + gapCosts[column]);
    const deleted = Math.fround(above[here] + skip);
    if (paired <= inserted && paired <= deleted) extend(row, here, above, before, paired, isHit ? HITS : SUBSTITUTIONS);
    else if (deleted < inserted) extend(row, here, above, here, deleted, skipKind);
    else extend(row, here, row, before, inserted, gapKinds[column]);
  }
}

function joinRows(row: Float32Array, earlier: Float32Array, later: Float32Array): void {
  for (let here = 0; here < row.length; here += CELL) {
    const source = later[here] < earlier[here] ? later : earlier;
    extend(row, here, source, here, source[here], UNCOUNTED);
  }
}

/** Either side may hold balanced alternation markers, with no empty branch. The time is the product of the lengths. */
export function countNetworks(refTokens: Int32Array, hypTokens: Int32Array, rules: WordRules): EditCounts {
  const ref = new Side(refTokens, rules, DELETIONS);
  const hyp = new Side(hypTokens, rules, INSERTIONS);
  const spare: Float32Array[] = [];
  const rows: Float32Array[] = [new Float32Array(CELL * hyp.size)];
  fillRow(rows[0], rows[0], ref, 0, hyp, rules);
  for (let node = 1; node < ref.size; node++) {
    const parent = ref.parent[node];
    rows[node] = spare.pop() ?? new Float32Array(CELL * hyp.size);
    if (ref.label[node] === JOIN) {
      joinRows(rows[node], rows[parent], rows[node - 1]);
      spare.push(rows[node - 1]);
    } else fillRow(rows[node], rows[parent], ref, node, hyp, rules);
    if (ref.lastChild[parent] === node) spare.push(rows[parent]);
  }
  const [, hits, substitutions, deletions, insertions] = rows[ref.size - 1].subarray(-CELL);
  return { hits, substitutions, deletions, insertions };
}
