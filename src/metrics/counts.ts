export interface Counts {
  hits: number;
  substitutions: number;
  deletions: number;
  insertions: number;
}

/** The order of the four counts in a per-utterance table. */
export const COUNT_NAMES = ["hits", "substitutions", "deletions", "insertions"] as const;

export const errorsOf = (counts: Counts): number => counts.substitutions + counts.deletions + counts.insertions;
export const tokensOf = (counts: Counts): number => counts.hits + counts.substitutions + counts.deletions;
/** Unrounded. Multiplying first is what ESPnet3 does, and decides ties such as 23/160. */
export const rateOf = (counts: Counts): number => (100 * errorsOf(counts)) / tokensOf(counts);

/** Sums a table of four counts an utterance. */
export function totalOf(table: Uint32Array): Counts {
  let [hits, substitutions, deletions, insertions] = [0, 0, 0, 0];
  for (let at = 0; at < table.length; at += 4) {
    hits += table[at];
    substitutions += table[at + 1];
    deletions += table[at + 2];
    insertions += table[at + 3];
  }
  return { hits, substitutions, deletions, insertions };
}
