import type { RowLosses } from "../../compare/row-losses.js";
import type { Tally } from "./data.js";

const MOST_UTTERANCES = 5000;

/** The rows with the largest amounts above zero, largest first. */
function largest(amounts: Float64Array): number[] {
  const rows = new Uint32Array(amounts.length).map((_, row) => row).filter((row) => amounts[row] > 0);
  // Sorting bare numbers first spares a million rows the comparison function.
  const sorted = Float64Array.from(rows, (row) => amounts[row]).sort();
  const least = sorted.at(-MOST_UTTERANCES) ?? 0;
  const above = [...rows.filter((row) => amounts[row] > least)].sort((a, b) => amounts[b] - amounts[a]);
  return [...above, ...rows.filter((row) => amounts[row] === least).subarray(0, MOST_UTTERANCES - above.length)];
}

/**
 * The rows that the page lists, in about `budget` bytes, with the worst first.
 * Those that got worse by most, better by most, and that hurt most take turns, so that no kind crowds out another.
 */
export function keptRows({ losses, rises }: RowLosses, bytesOf: (row: number) => number, budget: number): number[] {
  const rankings = [rises, rises.map((rise) => -rise), losses].map(largest);
  const turns = Array.from({ length: Math.max(...rankings.map(({ length }) => length)) }, (_, place) =>
    rankings.flatMap((ranking) => ranking[place] ?? []),
  );
  const kept: number[] = [];
  let room = budget;
  for (const row of new Set(turns.flat())) {
    room -= bytesOf(row);
    if (kept.length === MOST_UTTERANCES || (room < 0 && kept.length > 0)) break;
    kept.push(row);
  }
  return kept.sort((a, b) => rises[b] - rises[a] || losses[b] - losses[a] || a - b);
}

export function tallyOf({ losses, rises }: RowLosses): Tally {
  const tally = { all: 0, worse: 0, better: 0 };
  for (let row = 0; row < rises.length; row++) {
    if (losses[row] > 0 || rises[row] !== 0) tally.all++;
    if (rises[row] > 0) tally.worse++;
    if (rises[row] < 0) tally.better++;
  }
  return tally;
}
