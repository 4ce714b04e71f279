import { bestPairing } from "../../align/assignment.js";
import { addCounts, type EditCounts, errorsIn, noCounts } from "../../align/counts.js";
import { countGapsFirst } from "../../align/gaps-first.js";
import { countTimed, type TimedTokens } from "../../align/timed.js";
import { unmatchedTokens } from "../../align/unmatched.js";
import type { Both, Side } from "./session-row.js";

/** Every pair of speakers is weighed. */
const MOST_PAIRS = 250_000;
/** After this many pairings that did not hold, the rest of the pairs are aligned at once. */
const LAZY_ROUNDS = 8;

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
  count(ref: Stream, hyp: Stream): EditCounts;
  /** No more than the errors, and much quicker to find. */
  leastErrors?(ref: Stream, hyp: Stream): number;
}

export const TIMED: Comparer<TimedTokens> = { lengthOf: ({ tokens }) => tokens.length, count: countTimed };

export const UNTIMED: Comparer<Int32Array> = {
  lengthOf: ({ length }) => length,
  count: countGapsFirst,
  leastErrors: unmatchedTokens,
};

export interface Paired {
  pairs: (Both<number> & { counts: EditCounts })[];
  counts: EditCounts;
}

/**
 * Pairs the speakers for the fewest errors. A speaker left over is all deletions, or all insertions.
 * A pair starts at the most that it could save, and is aligned only once it is chosen. A pairing that is best on those
 * terms, and whose own pairs have all been aligned, is best.
 */
export function pairSpeakers<Stream>(
  { ref: refs, hyp: hyps }: Both<Stream[]>,
  { lengthOf, count, leastErrors }: Comparer<Stream>,
  refuse: Refuse,
): Paired {
  checkSpeakers(refs.length, hyps.length, refuse);
  const gains = refs.map((ref) =>
    Float64Array.from(hyps, (hyp) => lengthOf(ref) + lengthOf(hyp) - (leastErrors?.(ref, hyp) ?? 0)),
  );
  const aligned = refs.map((): EditCounts[] => []);
  const align = (ref: number, hyp: number): void => {
    if (hyp < 0) return;
    aligned[ref][hyp] ??= count(refs[ref], hyps[hyp]);
    gains[ref][hyp] = lengthOf(refs[ref]) + lengthOf(hyps[hyp]) - errorsIn(aligned[ref][hyp]);
  };
  let partners = bestPairing(gains);
  for (let round = 0; partners.some((hyp, ref) => hyp >= 0 && !aligned[ref][hyp]); round++) {
    for (const [ref, partner] of partners.entries()) {
      for (const hyp of leastErrors && round < LAZY_ROUNDS ? [partner] : hyps.keys()) align(ref, hyp);
    }
    partners = bestPairing(gains);
  }
  const countsOf = ({ ref, hyp }: Both<number>): EditCounts => {
    if (hyp < 0) return { ...noCounts(), deletions: lengthOf(refs[ref]) };
    return ref < 0 ? { ...noCounts(), insertions: lengthOf(hyps[hyp]) } : aligned[ref][hyp];
  };
  const pairs = pairsFrom(partners, hyps.length).map((pair) => ({ ...pair, counts: countsOf(pair) }));
  return { pairs, counts: pairs.reduce((total, { counts }) => addCounts(total, counts), noCounts()) };
}
