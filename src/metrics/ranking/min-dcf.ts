import * as z from "zod/mini";
import { fixed } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import type { Doubt } from "../metric.js";
import { readOptions } from "../options.js";
import type { RowTable } from "../table.js";
import { Curve, FIRST_OF_TIE, POSITIVE } from "./ranking.js";
import { rankTrials, TrialMetric } from "./trials.js";

export interface MinDCFOptions {
  /** The prior probability of a target trial. */
  p_target?: number | null;
  /** The costs of a miss and of a false accept. */
  c_miss?: number | null;
  c_fa?: number | null;
}

const [PRIOR, COST] = ["must be a number between 0 and 1.", "must be a number above 0."];
const cost = z._default(z.number(COST).check(z.positive(COST)), 1);
const OPTIONS = {
  p_target: z._default(z.number(PRIOR).check(z.positive(PRIOR), z.lt(1, PRIOR)), 0.05),
  c_miss: cost,
  c_fa: cost,
};

const PLACES = 5;
/** Below this share of what any real threshold costs, the value is owed to the order of the file. */
const TOO_GOOD_SHARE = 0.9;

/** The least normalised detection cost. As in ESPnet, trials with equal scores are rejected one by one, in the file's order. */
export class MinDCF extends TrialMetric {
  static override outputs: readonly Field[] = [scoreField("minDCF", { higherIsBetter: false, places: PLACES })];

  override readonly settings: Record<keyof typeof OPTIONS, number>;

  constructor(options: MinDCFOptions = {}) {
    super();
    this.settings = readOptions("MinDCF", OPTIONS, options, new.target !== MinDCF);
  }

  /** Over the points from accepting nothing up to `last`. */
  #leastCost({ positives, negatives, allPositives, allNegatives }: Curve, last: number): number {
    const { p_target: prior, c_miss: missCost, c_fa: acceptCost } = this.settings;
    let least = Number.POSITIVE_INFINITY;
    for (let point = 0; point <= last; point++) {
      const misses = (allPositives - positives[point]) / allPositives;
      const falseAccepts = 1 - (allNegatives - negatives[point]) / allNegatives;
      least = Math.min(least, missCost * misses * prior + acceptCost * falseAccepts * (1 - prior));
    }
    return least / Math.min(missCost * prior, acceptCost * (1 - prior));
  }

  weigh(table: RowTable): (weights: Float64Array) => Scores {
    const ranks = rankTrials(table).map((entry) => entry | FIRST_OF_TIE);
    const curve = new Curve(table.size);
    // ESPnet never tries accepting every trial, which is the last point.
    return (weights) => ({ minDCF: this.#leastCost(curve.trace(ranks, weights), curve.last - 1) });
  }

  /** A system that gives every trial one score costs 0 if the file has its targets last. */
  override doubts(): Doubt[] {
    const table = this.allRows();
    const ranks = rankTrials(table);
    const splitsClasses = (entry: number, at: number): boolean =>
      (entry & FIRST_OF_TIE) === 0 && ((entry ^ ranks[at - 1]) & POSITIVE) !== 0;
    if (!ranks.some(splitsClasses)) return [];
    const curve = new Curve(table.size).trace(ranks, new Float64Array(table.size).fill(1));
    const [reachable, { minDCF }] = [this.#leastCost(curve, curve.last), this.compute()];
    if (Number(fixed(reachable, PLACES)) <= minDCF) return [];
    const message = `the value depends on the order of trials with equal scores. No threshold gives less than ${fixed(reachable, PLACES)}.`;
    return [minDCF < TOO_GOOD_SHARE * reachable ? { message, tooGood: "always" } : { message }];
  }
}
