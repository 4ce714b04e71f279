// Unit costs where two tokens can be paired only if their times overlap (von Neumann et al., "MeetEval", 2023), with
// the ties of `gaps-first.ts`. A cell holds what pairing saves over deleting and inserting everything: 2 for a hit, 1
// for a substitution.
// Invariant: left of a row's window its cells equal those above them, and right of it they equal the window's last.
// So one row, changed only within the window, is the whole table.
import type { EditCounts } from "./counts.js";

function leastFromEach(times: Float64Array): Float64Array {
  const least = times.slice();
  for (let at = least.length - 2; at >= 0; at--) least[at] = Math.min(least[at], least[at + 1]);
  return least;
}

function mostUpToEach(times: Float64Array): Float64Array {
  const most = times.slice();
  for (let at = 1; at < most.length; at++) most[at] = Math.max(most[at], most[at - 1]);
  return most;
}

/** Tokens with their times, which may run backwards where a speaker overlaps themself. */
export class TimedTokens {
  /** The earliest start from each token on, and the latest end up to it. Neither ever falls. */
  readonly earliest: Float64Array;
  readonly latest: Float64Array;

  constructor(
    readonly tokens: Int32Array,
    readonly starts: Float64Array,
    readonly ends: Float64Array,
  ) {
    this.earliest = leastFromEach(starts);
    this.latest = mostUpToEach(ends);
  }
}

let savings = new Int32Array(1024);
/** The substitutions on the path to each cell. */
let changes = new Int32Array(1024);

/** Moves the cells after `left`, up to `right`, down by one reference token. */
function descend(ref: TimedTokens, row: number, hyp: TimedTokens, left: number, right: number): void {
  const { tokens, starts, ends } = hyp;
  const saved = savings;
  const changed = changes;
  const token = ref.tokens[row];
  const start = ref.starts[row];
  const end = ref.ends[row];
  let saving = saved[left];
  let change = changed[left];
  let diagonal = saving;
  let diagonalChange = change;
  for (let column = left; column < right; column++) {
    const above = saved[column + 1];
    const aboveChange = changed[column + 1];
    if (above > saving) {
      saving = above;
      change = aboveChange;
    }
    const differs = token === tokens[column] ? 0 : 1;
    if (diagonal + 2 - differs > saving && start < ends[column] && end > starts[column]) {
      saving = diagonal + 2 - differs;
      change = diagonalChange + differs;
    }
    saved[column + 1] = saving;
    changed[column + 1] = change;
    diagonal = above;
    diagonalChange = aboveChange;
  }
}

/** Takes time in proportion to the pairs of tokens that are near in time. Intervals that only touch do not overlap. */
export function countTimed(ref: TimedTokens, hyp: TimedTokens): EditCounts {
  const rows = ref.tokens.length;
  const columns = hyp.tokens.length;
  if (columns >= savings.length) {
    savings = new Int32Array(2 * columns);
    changes = new Int32Array(2 * columns);
  }
  savings[0] = changes[0] = 0;
  let left = 0;
  let right = 0;
  for (let row = 0; row < rows; row++) {
    while (left < columns && hyp.latest[left] <= ref.earliest[row]) left++;
    for (; right < columns && hyp.earliest[right] < ref.latest[row]; right++) {
      savings[right + 1] = savings[right];
      changes[right + 1] = changes[right];
    }
    if (left < right) descend(ref, row, hyp, left, right);
  }
  const substitutions = changes[right];
  const hits = (savings[right] - substitutions) / 2;
  return { hits, substitutions, deletions: rows - hits - substitutions, insertions: columns - hits - substitutions };
}
