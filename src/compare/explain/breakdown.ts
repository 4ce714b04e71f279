import type { Breakdown, WorstUtterance } from "../../run/stored/detail.js";
import { sumOf } from "../../support/arrays.js";
import { tidied } from "../../support/numbers.js";
import { Comparison } from "../comparison.js";
import { rowFigures, rowLossesOf } from "../row-losses.js";
import type { Score } from "../score.js";
import { newConfusions } from "./confusions.js";
import { excerpt, startOf } from "./excerpt.js";
import { detailsOf, readSide } from "./side.js";
import { worstRows } from "./worst-rows.js";

/** A score's worst utterances and most frequent confusions. Undefined without rows, and for a score that is no function of sums. */
export function breakdownOf(score: Score, showsTranscripts: boolean): Breakdown | undefined {
  const [losses, ids] = [rowLossesOf(new Comparison(score))?.losses, score.measurement.rows?.utterances.ids];
  if (!losses || !ids) return undefined;
  const { above, worst } = worstRows(losses, ids);
  const unit = score.metric.unit ?? "word";
  const hasText = showsTranscripts && above > 0;
  const side = hasText ? readSide(score, () => true, worst) : undefined;
  const details = hasText ? detailsOf(score, worst) : undefined;

  const described = (row: number): WorstUtterance => {
    const { size, errors, value } = rowFigures(score, row);
    const [pairs, detail] = [side?.alignments.get(row), details?.get(row)];
    const shown = pairs && excerpt(pairs, undefined, unit);
    return {
      id: ids.at(row),
      ...(errors ? { tokens: size, errors: tidied(sumOf(errors)) } : { value }),
      ...(shown && { alignment: shown.after, cut: shown.cut }),
      ...(detail && { texts: { ref: startOf(detail.ref), hyp: startOf(detail.hyp) } }),
    };
  };
  const confusions = side ? newConfusions(side.confusions, undefined) : [];
  return {
    unit,
    faulty: above,
    worst: worst.map(described),
    confusions: confusions.map(({ pair, after }) => ({ pair, count: after })),
  };
}
