import type { AlignedPair } from "../../run/stored/report.js";
import type { Comparison } from "../comparison.js";
import { comparedRows, confusionsIn } from "./side.js";
import { Top } from "./top.js";

const MOST_CONFUSIONS = 50;

export interface Confusion {
  pair: AlignedPair;
  now: number;
  before?: number;
}

/** The most frequent confusions, in that order, and those that grew most. With a baseline, of the compared rows only. */
export function topConfusions({ score, earlier, pairing }: Comparison, isCompared: boolean): Confusion[] {
  const rows = isCompared && pairing ? comparedRows(pairing) : undefined;
  const now = confusionsIn(score, rows?.now);
  if (!now) return [];
  const old = earlier && rows && confusionsIn(earlier, rows.before);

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
