import type { Comparison } from "../compare/comparison.js";
import { breakdownOf } from "../compare/explain/breakdown.js";
import { causesOf } from "../compare/explain/causes.js";
import type { Detail } from "../run/stored/detail.js";
import { rounderFor } from "./build.js";

/** What each result says of its own inside. Where it has a change, the text is in the explanation of that. */
export async function detailsOf(
  comparisons: readonly Comparison[],
  by: readonly string[],
  showsTranscripts: boolean,
): Promise<Detail[]> {
  const slicesOf = by.length > 0 ? (await import("./build-slices.js")).slicesOf : undefined;
  const hasWords = comparisons.some(({ score }) => score.metric.unit === "word");
  return comparisons.map((comparison) => {
    const { score, change } = comparison;
    if (score.output.secondary) return {};
    // Beside words, characters show the same errors again, at several times the cost.
    const isRepeat = hasWords && score.metric.unit === "character";
    return {
      causes: causesOf(score),
      ...slicesOf?.(comparison, by, rounderFor(score)),
      breakdown: isRepeat ? undefined : breakdownOf(score, showsTranscripts && !change),
    };
  });
}
