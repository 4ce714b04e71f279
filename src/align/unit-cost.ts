import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits";

export function alignUnitCost(
  ref: Int32Array,
  refLength: number,
  hyp: Int32Array,
  hypLength: number,
  out: Edits,
): void {
  let start = 0;
  let i = refLength;
  let j = hypLength;
  while (start < i && start < j && ref[start] === hyp[start]) start++;
  while (start < i && start < j && ref[i - 1] === hyp[j - 1]) {
    i--;
    j--;
  }
  const goal = i - j;
  const fronts = [Int32Array.of(start)];
  const reach = (d: number, k: number): number => fronts[d][k + d] ?? -2;
  while (reach(fronts.length - 1, goal) !== i) {
    const d = fronts.length;
    const front = new Int32Array(2 * d + 1).fill(-2);
    for (let k = Math.max(-d, start - j); k <= Math.min(d, i - start); k++) {
      const end = Math.min(i, j + k);
      let row = Math.min(end, Math.max(reach(d - 1, k - 1) + 1, reach(d - 1, k) + 1, reach(d - 1, k + 1)));
      while (row < end && ref[row] === hyp[row - k]) row++;
      front[k + d] = row;
    }
    fronts.push(front);
  }
  out.resize(fronts.length - 1);
  for (let d = out.count - 1, k = goal; d >= 0; d--) {
    i = Math.min(i, Math.max(reach(d, k - 1) + 1, reach(d, k) + 1, reach(d, k + 1)));
    const kind = reach(d, k - 1) + 1 >= i ? DELETION : reach(d, k) + 1 >= i ? SUBSTITUTION : INSERTION;
    out.list[d] = editAt(kind === INSERTION ? i : --i, kind);
    k += kind === DELETION ? -1 : kind === INSERTION ? 1 : 0;
  }
}
