// Furthest-reaching diagonals, O(n + d²): Ukkonen, "Algorithms for approximate string matching" (1985).
// Invariant: front d holds, for each diagonal k = i - j that an optimal path can use, the last row i with D[i][j] <= d.
// A front may run past the ends, as if both sides went on with tokens that match nothing, which changes no cell.
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";
import { larger, smaller } from "./integers.js";

export const MAX_WAVEFRONT_DISTANCE = 255;
const SAMPLE_DISTANCE = 10;
const UNREACHED = -2;

/** Where diagonal 0 of a front is kept. Each front has two spare entries on either side. */
const centreOf = (distance: number): number => distance * (distance + 5) + 2;

const FRONTS = new Int32Array(centreOf(MAX_WAVEFRONT_DISTANCE + 1));

/**
 * Aligns the tokens from `start` on, the first of which differ. Returns false, with `out` untouched, if that takes
 * more than `limit` edits, or if it may guess and the first fronts suggest so.
 */
export function alignByWavefront(
  ref: Int32Array,
  hyp: Int32Array,
  start: number,
  refEnd: number,
  hypEnd: number,
  limit: number,
  out: Edits,
  mayGuess = false,
): boolean {
  const fronts = FRONTS;
  const goal = refEnd - hypEnd;
  const bound = Math.min(limit, Math.max(refEnd, hypEnd) - start);
  if (Math.abs(goal) > bound) return false;
  let centre = centreOf(0);
  let low = 0;
  let high = 0;
  fronts[centre] = start;
  for (let distance = 1; distance <= bound; distance++) {
    const previous = centre;
    fronts[previous + low - 2] = fronts[previous + low - 1] = UNREACHED;
    fronts[previous + high + 1] = fronts[previous + high + 2] = UNREACHED;
    centre = centreOf(distance);
    low = Math.max(-distance, goal - bound + distance);
    high = Math.min(distance, goal + bound - distance);
    let below = fronts[previous + low - 1];
    let same = fronts[previous + low];
    for (let k = low; k <= high; k++) {
      const above = fronts[previous + k + 1];
      let i = larger((larger(below, same) + 1) | 0, above);
      for (let j = (i - k) | 0; i < refEnd && j < hypEnd && ref[i] === hyp[j]; j++) i++;
      fronts[centre + k] = i;
      below = same;
      same = above;
    }
    if (goal >= low && goal <= high && fronts[centre + goal] === refEnd) {
      traceBack(refEnd, goal, distance, out);
      return true;
    }
    if (mayGuess && distance === SAMPLE_DISTANCE && isFarBehind(centre + low, centre + high, start, refEnd, bound))
      break;
  }
  return false;
}

/** Whether the pace so far would take twice the edits that are allowed. */
function isFarBehind(first: number, last: number, start: number, refEnd: number, bound: number): boolean {
  let reached = start;
  for (let at = first; at <= last; at++) reached = larger(reached, FRONTS[at]);
  return 2 * bound * (reached - start) < SAMPLE_DISTANCE * (refEnd - start);
}

function traceBack(refEnd: number, goal: number, distance: number, out: Edits): void {
  out.resize(distance);
  const fronts = FRONTS;
  const list = out.list;
  let i = refEnd;
  let k = goal;
  for (let left = distance - 1; left >= 0; left--) {
    const at = centreOf(left) + k;
    const afterDeletion = fronts[at - 1] + 1;
    const afterSubstitution = fronts[at] + 1;
    // Skips the hits, back to the first cell that has a cheaper neighbour.
    i = smaller(i, larger(larger(afterDeletion, afterSubstitution), fronts[at + 1]));
    if (afterDeletion >= i) {
      list[left] = editAt(--i, DELETION);
      k--;
    } else if (afterSubstitution >= i) {
      list[left] = editAt(--i, SUBSTITUTION);
    } else {
      list[left] = editAt(i, INSERTION);
      k++;
    }
  }
}
