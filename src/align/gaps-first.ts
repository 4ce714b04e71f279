// Unit costs with the ties of Kaldi and meeteval: traced from the end, an insertion comes before a deletion, and both
// before a hit or a substitution. The distance is that of any other rule; its split into kinds is not.
import { Band } from "./band.js";
import { BitTable, blocksIn } from "./bit-table.js";
import { countEdits, type EditCounts } from "./counts.js";
import { DELETION, Edits, INSERTION, SUBSTITUTION } from "./edits.js";
import { SMALL_TABLE, scratch } from "./scratch.js";

/** The rows are the hypothesis, so that the first choice is the one that the vectors hold. Edits have no position. */
class GapsFirstTable extends BitTable {
  override traceBack(top: number, left: number, { list }: Edits): void {
    const { ref: down } = this;
    const { columns: across, vectors } = scratch;
    let { row, column, cost } = this;
    const width = column - left + 1;
    while (row > top) {
      const bit = 1 << (row - top - 1);
      const at = 2 * (((row - top - 1) >> 5) * width + column - left);
      if (vectors[at] & bit) {
        list[--cost] = INSERTION;
        row--;
        continue;
      }
      const differs = down[row - 1] << 1 !== across[--column];
      // The cell to the left is cheaper if its column falls there, or is level where the diagonal costs one.
      if (!(vectors[at - 1] & bit) || (differs && !(vectors[at - 2] & bit))) list[--cost] = DELETION;
      else {
        row--;
        if (differs) list[--cost] = SUBSTITUTION;
      }
    }
    if (top === this.start) while (cost > 0) list[--cost] = DELETION;
    this.row = row;
    this.column = column;
    this.cost = cost;
  }
}

const table = new GapsFirstTable();
const band = new Band(table);
const edits = new Edits();

export function countGapsFirst(ref: Int32Array, hyp: Int32Array): EditCounts {
  if (ref.length === 0 || hyp.length === 0) {
    return { hits: 0, substitutions: 0, deletions: ref.length, insertions: hyp.length };
  }
  table.open(hyp, ref, 0, hyp.length, ref.length);
  if (blocksIn(hyp.length) * ref.length <= SMALL_TABLE) table.alignWhole(edits);
  else band.align(edits);
  return countEdits(edits, ref.length);
}
