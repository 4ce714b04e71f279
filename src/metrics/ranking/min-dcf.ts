import * as z from "zod/mini";
import { roundHalfEven } from "../../support/numbers.js";
import { oncePer } from "../../support/once.js";
import { fixed } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import type { Doubt } from "../metric.js";
import { readOptions } from "../options.js";
import type { RowTable } from "../table.js";
import { Blocks } from "./blocks.js";
import { type Curve, FIRST_OF_TIE, POSITIVE } from "./ranking.js";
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

/** The blocks of a ranking in which no scores tie. */
const oneByOne = oncePer((ranks: Uint32Array): Blocks => new Blocks(ranks.map((entry) => entry | FIRST_OF_TIE)));

/** The least normalised detection cost. As in ESPnet, trials with equal scores are rejected one by one, in the file's order. */
export class MinDCF extends TrialMetric {
  static override outputs: readonly Field[] = [scoreField("minDCF", { higherIsBetter: false, places: PLACES })];

  override readonly settings: Record<keyof MinDCFOptions, number>;

  constructor(options: MinDCFOptions = {}) {
    super();
    this.settings = readOptions("MinDCF", OPTIONS, options, new.target !== MinDCF);
  }

  /** ESPnet never tries accepting every trial, so the cost can exceed 1. */
  #leastCost(blocks: Blocks, weights: Float64Array): number {
    const { p_target: prior, c_miss: missCost, c_fa: acceptCost } = this.settings;
    const outline = blocks.sum(weights);
    const { allPositives, allNegatives } = outline;
    const costOf = (positives: number, negatives: number): number =>
      missCost * ((allPositives - positives) / allPositives) * prior +
      acceptCost * (1 - (allNegatives - negatives) / allNegatives) * (1 - prior);
    const leastOn = ({ positives, negatives, last }: Curve): number => {
      let least = Number.POSITIVE_INFINITY;
      for (let point = 0; point <= last && positives[point] + negatives[point] < allPositives + allNegatives; point++)
        least = Math.min(least, costOf(positives[point], negatives[point]));
      return least;
    };
    let least = leastOn(outline);
    for (let block = 0; block < outline.last; block++) {
      // No point of a block costs less than taking all its targets and none of the rest.
      if (costOf(outline.positives[block + 1], outline.negatives[block]) < least)
        least = Math.min(least, leastOn(blocks.between(block, block + 1, weights)));
    }
    return least / Math.min(missCost * prior, acceptCost * (1 - prior));
  }

  weigh(table: RowTable): (weights: Float64Array) => Scores {
    const blocks = oneByOne(rankTrials(table));
    return (weights) => ({ minDCF: this.#leastCost(blocks, weights) });
  }

  /** A system that gives every trial one score costs 0 if the file has its targets last. */
  override doubts(): Doubt[] {
    const table = this.allRows();
    const ranks = rankTrials(table);
    const splitsClasses = (entry: number, at: number): boolean =>
      (entry & FIRST_OF_TIE) === 0 && ((entry ^ ranks[at - 1]) & POSITIVE) !== 0;
    if (!ranks.some(splitsClasses)) return [];
    const once = new Float64Array(table.size).fill(1);
    // The better of accepting and rejecting every trial costs 1.
    const reachable = Math.min(1, this.#leastCost(new Blocks(ranks), once));
    const minDCF = this.#leastCost(oneByOne(ranks), once);
    if (roundHalfEven(reachable, PLACES) <= roundHalfEven(minDCF, PLACES)) return [];
    const message = `the value depends on the order of trials with equal scores. No threshold gives less than ${fixed(reachable, PLACES)}.`;
    return [minDCF < TOO_GOOD_SHARE * reachable ? { message, tooGood: "always" } : { message }];
  }
}
