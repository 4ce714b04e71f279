import { amountOf } from "../../metrics/rate.js";
import { builtInWithId } from "../../metrics/registry.js";
import type { Breakdown, WorstUtterance } from "../../run/stored/detail.js";
import { sumOf } from "../../support/arrays.js";
import { tidied } from "../../support/numbers.js";
import { Comparison } from "../comparison.js";
import { rowFigures, rowLossesOf } from "../row-losses.js";
import type { Score } from "../score.js";
import { newConfusions } from "./confusions.js";
import { errorsDueTo } from "./due-to.js";
import { excerpt, startOf } from "./excerpt.js";
import { detailsOf, readSide } from "./side.js";
import { pairsIn } from "./speakers.js";
import { worstRows } from "./worst-rows.js";

function dueToOf(score: Score): Breakdown["dueTo"] {
  const { totals } = score.measurement;
  const all = score.rate && totals && amountOf(score.rate, "errors", totals);
  const parts = all
    ? errorsDueTo(score, totals).map(([name, errors]) => ({
        name,
        errors,
        share: Number(((100 * errors) / all).toFixed(1)),
      }))
    : [];
  return parts.length > 0 ? parts : undefined;
}

/** A score's worst utterances and most frequent confusions. Undefined without rows, and for a score that is no function of sums. */
export function breakdownOf(score: Score, showsTranscripts: boolean): Breakdown | undefined {
  const [losses, ids] = [rowLossesOf(new Comparison(score))?.losses, score.measurement.rows?.utterances.ids];
  if (!losses || !ids) return undefined;
  const { above, worst } = worstRows(losses, ids);
  const unit = score.metric.unit ?? "word";
  const hasText = showsTranscripts && above > 0;
  const side = hasText ? readSide(score, undefined, worst) : undefined;
  const details = hasText ? detailsOf(score, worst) : undefined;

  const described = (row: number): WorstUtterance => {
    const { size, errors, value } = rowFigures(score, row);
    const [pairs, detail] = [side?.alignments.get(row), details?.get(row)];
    const shown = pairs && excerpt(pairs, undefined, unit);
    const speakers = pairsIn(detail);
    return {
      id: ids.at(row),
      ...(errors ? { tokens: size, errors: tidied(sumOf(errors)) } : { value }),
      ...(shown && { alignment: shown.after, cut: shown.cut }),
      ...(speakers && { pairs: speakers }),
      ...(detail && !speakers && { texts: { ref: startOf(detail.ref), hyp: startOf(detail.hyp) } }),
    };
  };
  const confusions = side ? newConfusions(side.confusions, undefined) : [];
  return {
    unit,
    faulty: above,
    worst: worst.map(described),
    confusions: confusions.map(({ pair, after }) => ({ pair, count: after })),
    dueTo: dueToOf(score),
    remark: builtInWithId(score.metric.builtIn)?.remark?.(score.metric.settings ?? {}),
  };
}
