import { commonPrefix, commonSuffix } from "./bytes.js";
import type { TextColumn } from "./column.js";

/** In place of a prefix: the two rows are the same. */
export const SAME = -1;

/** For each row, how many bytes two columns share at its start, and at its end. The two may cover the same bytes. */
export interface Overlap {
  prefixes: Int32Array;
  suffixes: Int32Array;
}

function compareRows(ref: TextColumn, hyp: TextColumn): Overlap {
  const overlap = { prefixes: new Int32Array(ref.length), suffixes: new Int32Array(ref.length) };
  for (let row = 0; row < ref.length; row++) {
    const refLength = ref.ends[row] - ref.starts[row];
    const hypLength = hyp.ends[row] - hyp.starts[row];
    const shorter = Math.min(refLength, hypLength);
    const prefix = commonPrefix(ref.view, ref.starts[row], hyp.view, hyp.starts[row], shorter);
    const isSame = prefix === refLength && prefix === hypLength;
    overlap.prefixes[row] = isSame ? SAME : prefix;
    if (!isSame) overlap.suffixes[row] = commonSuffix(ref.view, ref.ends[row], hyp.view, hyp.ends[row], shorter);
  }
  return overlap;
}

export const overlapOf = (ref: TextColumn, hyp: TextColumn): Overlap => ref.derive(hyp, () => compareRows(ref, hyp));
