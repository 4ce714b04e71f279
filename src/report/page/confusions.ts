import { readSide } from "../../compare/explain/side.js";
import { Top } from "../../compare/explain/top.js";
import type { Confusion } from "./data.js";
import { oldRowOf, type Rows } from "./rows.js";

const MOST_CONFUSIONS = 50;

/** The most frequent confusions, in that order, and those that grew most. With a baseline, of the compared rows only. */
export function topConfusions(rows: Rows): Confusion[] {
  const { baseline } = rows;
  const now = readSide(rows, (row) => !baseline || baseline.compared[row] === 1, [])?.confusions;
  if (!now) return [];
  const isCompared = new Uint8Array(baseline?.utterances ?? 0);
  for (let row = 0; row < rows.size; row++) if (oldRowOf(rows, row) >= 0) isCompared[oldRowOf(rows, row)] = 1;
  const old = baseline && readSide(baseline, (row) => isCompared[row] === 1, [])?.confusions;

  const { pairs, counts, isCertain } = now;
  const rises = counts.map((count, pair) => count - (old?.counts[old.pairs.findFrom(pairs, pair)] ?? 0));
  const top = (amounts: number[]): number[] => {
    const most = new Top<number>(MOST_CONFUSIONS, (a, b) => amounts[b] - amounts[a] || a - b);
    for (let pair = 0; pair < counts.length; pair++) if (isCertain[pair]) most.offer(pair);
    return most.items;
  };
  return [...new Set([...top(counts), ...top(rises)])]
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .map((pair) => {
      const [ref, hyp] = pairs.at(pair).split("\n");
      return { pair: [ref || null, hyp || null], now: counts[pair], before: old && counts[pair] - rises[pair] };
    });
}
