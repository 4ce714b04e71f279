import { oncePer } from "../../support/once.js";
import { fixed, writeLines } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { readOptions } from "../options.js";
import type { RowTable } from "../table.js";
import { Blocks } from "./blocks.js";
import { distributionFile } from "./files.js";
import type { Curve } from "./ranking.js";
import { isTarget, rankTrials, scoreOf, TrialMetric } from "./trials.js";

/** scikit-learn drops an inner point whose steps in and out are the same. That can change which point is nearest. */
function isDropped({ positives, negatives, last }: Curve, point: number): boolean {
  const isEven = (counts: Float64Array): boolean =>
    counts[point] - counts[point - 1] === counts[point + 1] - counts[point];
  return point > 1 && point < last && isEven(positives) && isEven(negatives);
}

/** The larger of the two error rates, at the first point where they are nearest. Nothing is interpolated. */
function equalErrorRate(blocks: Blocks, weights: Float64Array): number {
  const outline = blocks.sum(weights);
  const { allPositives, allNegatives } = outline;
  if (allPositives === 0 || allNegatives === 0) return Number.NaN;
  const misses = ({ positives }: Curve, point: number): number => 1 - positives[point] / allPositives;
  const falseAccepts = ({ negatives }: Curve, point: number): number => negatives[point] / allNegatives;
  const gap = (curve: Curve, point: number): number => misses(curve, point) - falseAccepts(curve, point);
  // Misses only fall and false accepts only rise, so the nearest point is on one side of where they cross.
  const crossingOf = (curve: Curve): number => {
    let point = 1;
    while (gap(curve, point) > 0) point++;
    return point;
  };
  const crossing = crossingOf(outline);
  for (let reach = 1; ; reach *= 4) {
    const [from, to] = [Math.max(0, crossing - 1 - reach), Math.min(outline.last, crossing + reach)];
    const curve = blocks.between(from, to, weights);
    let after = crossingOf(curve);
    let before = after - 1;
    while (isDropped(curve, before)) before--;
    while (isDropped(curve, after)) after++;
    // At the edge of this stretch, it cannot be told whether a point is dropped.
    if ((before <= 1 && from > 0) || (after === curve.last && to < outline.last)) continue;
    return (gap(curve, before) <= -gap(curve, after) ? misses(curve, before) : falseAccepts(curve, after)) * 100;
  }
}

/** The mean and the population deviation of one class's scores. */
function describeScores(table: RowTable, ofTargets: boolean): string {
  const meanOf = (change: (score: number) => number): number => {
    let [sum, count] = [0, 0];
    for (let row = 0; row < table.size; row++) {
      if (isTarget(table, row) !== ofTargets) continue;
      sum += change(scoreOf(table, row));
      count++;
    }
    return sum / count;
  };
  const mean = meanOf((score) => score);
  return `${fixed(mean, 4)} +- ${fixed(Math.sqrt(meanOf((score) => (score - mean) ** 2)), 4)}`;
}

const blocksOf = oncePer((table: RowTable): Blocks => new Blocks(rankTrials(table)));

/** The equal error rate, in percent. */
export class EER extends TrialMetric {
  static override outputs: readonly Field[] = [scoreField("EER", { higherIsBetter: false, places: 3 })];

  override readonly settings = {};

  constructor(options: object = {}) {
    super();
    readOptions("EER", {}, options, new.target !== EER);
  }

  weigh(table: RowTable): (weights: Float64Array) => Scores {
    const blocks = blocksOf(table);
    return (weights) => ({ EER: equalErrorRate(blocks, weights) });
  }

  override writeArtifacts(testDir: string): void {
    const table = this.allRows();
    writeLines(testDir, distributionFile(this.artifactStem), [
      `n_trials ${table.size}`,
      `target ${describeScores(table, true)}`,
      `nontarget ${describeScores(table, false)}`,
    ]);
  }
}
