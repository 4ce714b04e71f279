import { formatCount } from "../support/numbers.js";
import type { Doubt } from "./metric.js";

/** The tally that is set where a system's input and a reference come from one file or column. */
export const SELF_SCORED = "selfScored";
/** The tally of the words in a metric's first reference. */
export const REFERENCE_WORDS = "referenceWords";

/** No recogniser gets this many words of real speech right, but a small test set may be perfect. */
const TOO_MANY_TO_BE_FLAWLESS = 5000;

/** The reasons to think that a system was scored against itself, whatever the metric. */
export function doubtsOfAnyMetric(tallies: Readonly<Record<string, number>>, isFlawless: boolean): Doubt[] {
  if (tallies[SELF_SCORED] > 0) {
    const message = "both sides are read from the same place, so the score is perfect whatever was recognised.";
    return [{ message, tooGood: "always" }];
  }
  const words = tallies[REFERENCE_WORDS] ?? 0;
  if (!isFlawless || words < TOO_MANY_TO_BE_FLAWLESS) return [];
  const message = `there is no error at all in ${formatCount(words)} words, so the hypotheses may be a copy of the references.`;
  return [{ message, tooGood: "unless the baseline was as good" }];
}
