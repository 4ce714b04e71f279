import type { AlignedPair, ChangedUtterance } from "../../run/stored/report.js";
import { clipped } from "../../text/display.js";
import type { TokenUnit } from "../../text/tokens.js";

/** The reference tokens that are shown, and the columns that they may take with their insertions. */
const ROOM = { word: { tokens: 16, columns: 24 }, character: { tokens: 70, columns: 100 } } as const;

/** An alignment by reference position. A slot is a reference token with the insertions before it; the last has only those. */
interface Slots {
  pairs: AlignedPair[];
  /** Each slot's first column, and then the end. */
  starts: number[];
  errors: number[];
}

function slotsOf(pairs: AlignedPair[]): Slots {
  const starts = [0];
  const errors = [0];
  for (const [column, [ref, hyp]] of pairs.entries()) {
    if (ref !== hyp) errors[errors.length - 1]++;
    if (ref === null) continue;
    starts.push(column + 1);
    errors.push(0);
  }
  return { pairs, starts: [...starts, pairs.length], errors };
}

/** The first slot of the stretch with the most new errors, with those errors near its middle. */
function bestStart(gains: readonly number[], width: number): number {
  let [sum, best, bestEnd] = [0, 0, 0];
  for (const [slot, gain] of gains.entries()) {
    sum += gain - (gains[slot - width] ?? 0);
    if (sum > best) [best, bestEnd] = [sum, slot];
  }
  let first = Math.max(0, bestEnd - width + 1);
  while (first < bestEnd && gains[first] === 0) first++;
  const spare = width - (bestEnd - first + 1);
  return Math.max(0, Math.min(first - Math.floor(spare / 2), gains.length - width));
}

/** The same stretch of the old and the new alignment, cut to about a line. */
export function excerpt(
  after: AlignedPair[],
  before: AlignedPair[] | "no errors" | undefined,
  unit: TokenUnit,
): Pick<ChangedUtterance, "before" | "after" | "cut"> {
  const { tokens, columns } = ROOM[unit];
  const old =
    before === "no errors" ? after.flatMap(([ref]): AlignedPair[] => (ref === null ? [] : [[ref, ref]])) : before;
  const sides = [after, ...(old ? [old] : [])].map(slotsOf);
  const [now, then] = sides;
  if (sides.every(({ pairs }) => pairs.length <= columns)) return { before: old, after, cut: [false, false] };

  const gains = now.errors.map((errors, slot) => Math.max(0, errors - (then?.errors[slot] ?? 0)));
  const columnAt = ({ starts, pairs }: Slots, slot: number): number => starts[slot] ?? pairs.length;
  const fits = (from: number, to: number): boolean =>
    sides.every((side) => columnAt(side, to) - columnAt(side, from) <= columns);
  let start = bestStart(gains, tokens);
  let end = Math.min(gains.length, start + tokens);
  // A run of insertions may fill the line. The stretch then gives up context, and at last ends inside the run.
  const peak = gains.indexOf(Math.max(...gains.slice(start, end)), start);
  while (end > peak + 1 && !fits(start, end)) end--;
  if (!fits(start, end)) start = Math.max(0, peak - Math.round(tokens / 5));
  const [shownAfter, shownBefore] = sides.map((side) =>
    side.pairs.slice(columnAt(side, start), columnAt(side, end)).slice(0, columns),
  );
  const goesOn = columnAt(now, start) + shownAfter.length < after.length;
  return { before: shownBefore, after: shownAfter, cut: [start > 0, goesOn] };
}

/** About two lines of a terminal. */
const LONGEST_TEXT = 200;

/** What is shown of a text that has no alignment. */
export const startOf = (text: string | undefined): string | undefined => text && clipped(text, LONGEST_TEXT);
