import { bestPairing } from "../../align/assignment.js";
import { addCounts, type EditCounts, noCounts } from "../../align/counts.js";
import { countGapsFirst, distanceOf } from "../../align/gaps-first.js";
import type { Both, Side } from "./session-row.js";

/** Every pair of speakers is tried. */
const MOST_PAIRS = 250_000;

/** Refuses one side of the row that is being scored. */
export type Refuse = (side: Side, reason: string) => Error;

export function checkSpeakers(ref: number, hyp: number, refuse: Refuse): void {
  if (ref * hyp <= MOST_PAIRS) return;
  throw refuse(
    hyp > ref ? "hyp" : "ref",
    `${ref} speakers against ${hyp} are over the limit of 250,000 pairs. Check that the speaker field names speakers.`,
  );
}

/** Each reference speaker's index with its partner's, then the hypothesis speakers left over. -1 is no one. */
export function pairsFrom(partners: readonly number[], hypCount: number): Both<number>[] {
  const taken = new Set(partners);
  const leftOver = Array.from({ length: hypCount }, (_, hyp) => ({ ref: -1, hyp })).filter(
    ({ hyp }) => !taken.has(hyp),
  );
  return [...partners.map((hyp, ref) => ({ ref, hyp })), ...leftOver];
}

/** How two speakers' tokens are compared. */
export interface Comparer<Stream> {
  lengthOf(stream: Stream): number;
  distance(ref: Stream, hyp: Stream): number;
  count(ref: Stream, hyp: Stream): EditCounts;
}

export const UNTIMED: Comparer<Int32Array> = {
  lengthOf: ({ length }) => length,
  distance: distanceOf,
  count: countGapsFirst,
};

export interface Paired {
  pairs: (Both<number> & { counts: EditCounts })[];
  counts: EditCounts;
}

/** Pairs the speakers for the fewest errors. A speaker left over is all deletions, or all insertions. */
export function pairSpeakers<Stream>(
  { ref: refs, hyp: hyps }: Both<Stream[]>,
  { lengthOf, distance, count }: Comparer<Stream>,
  refuse: Refuse,
): Paired {
  checkSpeakers(refs.length, hyps.length, refuse);
  const saved = (ref: Stream, hyp: Stream): number => lengthOf(ref) + lengthOf(hyp) - distance(ref, hyp);
  const hasChoice = refs.length * hyps.length > 1;
  const gains = refs.map((ref) => Float64Array.from(hyps, (hyp) => (hasChoice ? saved(ref, hyp) : 0)));
  const countsOf = ({ ref, hyp }: Both<number>): EditCounts => {
    if (hyp < 0) return { ...noCounts(), deletions: lengthOf(refs[ref]) };
    return ref < 0 ? { ...noCounts(), insertions: lengthOf(hyps[hyp]) } : count(refs[ref], hyps[hyp]);
  };
  const pairs = pairsFrom(bestPairing(gains), hyps.length).map((pair) => ({ ...pair, counts: countsOf(pair) }));
  return { pairs, counts: pairs.reduce((total, { counts }) => addCounts(total, counts), noCounts()) };
}
