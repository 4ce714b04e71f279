import { Top } from "../../compare/explain/top.js";
import type { RowLosses } from "../../compare/row-losses.js";
import type { Tally } from "./data.js";

const MOST_UTTERANCES = 5000;

/** The rows whose amounts times `sign` are largest and above zero, largest first and equal ones in their order. */
function largest(amounts: Float64Array, sign: 1 | -1): number[] {
  const top = new Top<number>(MOST_UTTERANCES, (a, b) => sign * (amounts[b] - amounts[a]) || a - b);
  for (let row = 0; row < amounts.length; row++) if (sign * amounts[row] > 0) top.offer(row);
  return top.items;
}

/**
 * The rows that the page lists, in about `budget` bytes, with the worst first.
 * Those that got worse by most, better by most, and that hurt most take turns, so that no kind crowds out another.
 */
export function keptRows({ losses, rises }: RowLosses, bytesOf: (row: number) => number, budget: number): number[] {
  const rankings = [largest(rises, 1), largest(rises, -1), largest(losses, 1)];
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
