import { Band } from "./band.js";
import { BitTable, blocksIn } from "./bit-table.js";
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";
import { SMALL_TABLE } from "./scratch.js";
import { alignByWavefront, MAX_WAVEFRONT_DISTANCE } from "./wavefront.js";

const table = new BitTable();
const band = new Band(table);

const MEMORY = 8;
/** Rises with each pair that has too many edits for the wavefront, and falls with each other. Pairs tend to be alike. */
let tooHard = 0;
/** The edits for each 1,024 rows, lately, in the pairs that needed the bit table. */
let errorRate = 512;

/**
 * Finds a shortest list of edits, and among several the one that jiwer finds: the common prefix and then the common
 * suffix are hits, and the rest is traced from its end, preferring a deletion, a substitution, an insertion and a hit,
 * in that order. Every kernel keeps to this rule, so the choice between them affects speed alone.
 */
export function alignUnitCost(
  ref: Int32Array,
  refLength: number,
  hyp: Int32Array,
  hypLength: number,
  out: Edits,
): void {
  const shorter = Math.min(refLength, hypLength);
  let start = 0;
  while (start < shorter && ref[start] === hyp[start]) start++;
  let refEnd = refLength;
  let hypEnd = hypLength;
  while (refEnd > start && hypEnd > start && ref[refEnd - 1] === hyp[hypEnd - 1]) {
    refEnd--;
    hypEnd--;
  }
  const rows = refEnd - start;
  const columns = hypEnd - start;
  if (rows === 0 || columns === 0 || rows + columns === 2) {
    out.resize(Math.max(rows, columns));
    const kind = rows === 0 ? INSERTION : columns === 0 ? DELETION : SUBSTITUTION;
    for (let i = 0; i < out.count; i++) out.list[i] = editAt(rows === 0 ? start : start + i, kind);
    return;
  }
  const words = blocksIn(rows) * columns;
  // The wavefront gives up once it has spent about as long as the bit table would.
  const limit = Math.min(MAX_WAVEFRONT_DISTANCE, Math.sqrt(words + rows + columns)) | 0;
  const isSmall = words <= SMALL_TABLE;
  const skipsWavefront = 2 * tooHard > MEMORY && isSmall;
  if (skipsWavefront || !alignByWavefront(ref, hyp, start, refEnd, hypEnd, limit, out, isSmall)) {
    table.open(ref, hyp, start, refEnd, hypEnd);
    if (isSmall) {
      const gaps = Math.abs(rows - columns);
      // A quarter more than usual, since a second try costs more than the diagonals do.
      table.alignWhole(out, gaps + 8 + (((errorRate * rows) / 820) | 0));
      errorRate += (((((out.count - gaps) << 10) / rows) | 0) - errorRate) >> 3;
    } else band.align(out);
  }
  tooHard = Math.max(0, Math.min(MEMORY, tooHard + (out.count > limit ? 1 : -1)));
}
