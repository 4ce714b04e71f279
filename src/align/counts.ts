import { DELETION, type Edits, kindOf, SUBSTITUTION } from "./edits.js";

/** How many tokens of an alignment are of each kind. */
export type EditCounts = Record<"hits" | "substitutions" | "deletions" | "insertions", number>;

export const noCounts = (): EditCounts => ({ hits: 0, substitutions: 0, deletions: 0, insertions: 0 });

export const errorsIn = (counts: EditCounts): number => counts.substitutions + counts.deletions + counts.insertions;
export const lengthOf = (counts: EditCounts): number => counts.hits + counts.substitutions + counts.deletions;

export function addCounts(total: EditCounts, more: EditCounts): EditCounts {
  total.hits += more.hits;
  total.substitutions += more.substitutions;
  total.deletions += more.deletions;
  total.insertions += more.insertions;
  return total;
}

export function countEdits({ list, count }: Edits, refLength: number): EditCounts {
  let substitutions = 0;
  let deletions = 0;
  for (let at = 0; at < count; at++) {
    if (kindOf(list[at]) === SUBSTITUTION) substitutions++;
    else if (kindOf(list[at]) === DELETION) deletions++;
  }
  const hits = refLength - substitutions - deletions;
  return { hits, substitutions, deletions, insertions: count - substitutions - deletions };
}
