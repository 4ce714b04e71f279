import { fixed, writeLines } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { readOptions } from "../options.js";
import type { RowTable } from "../table.js";
import { distributionFile } from "./files.js";
import { Curve } from "./ranking.js";
import { isTarget, rankTrials, scoreOf, TrialMetric } from "./trials.js";

/** scikit-learn drops an inner point whose steps in and out are the same. That can change which point is nearest. */
function isDropped({ positives, negatives, last }: Curve, point: number): boolean {
  const isEven = (counts: Float64Array): boolean =>
    counts[point] - counts[point - 1] === counts[point + 1] - counts[point];
  return point > 1 && point < last && isEven(positives) && isEven(negatives);
}

/** The larger of the two error rates, at the first point where they are nearest. Nothing is interpolated. */
function equalErrorRate(curve: Curve): number {
  const { positives, negatives, allPositives, allNegatives } = curve;
  if (allPositives === 0 || allNegatives === 0) return Number.NaN;
  const misses = (point: number): number => 1 - positives[point] / allPositives;
  const falseAccepts = (point: number): number => negatives[point] / allNegatives;
  // Misses only fall and false accepts only rise, so the nearest point is on one side of where they cross.
  let [before, after] = [0, curve.last];
  while (after - before > 1) {
    const middle = (before + after) >>> 1;
    if (misses(middle) > falseAccepts(middle)) before = middle;
    else after = middle;
  }
  while (isDropped(curve, before)) before--;
  while (isDropped(curve, after)) after++;
  const isBeforeNearer = misses(before) - falseAccepts(before) <= falseAccepts(after) - misses(after);
  return (isBeforeNearer ? misses(before) : falseAccepts(after)) * 100;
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

/** The equal error rate, in percent. */
export class EER extends TrialMetric {
  static override outputs: readonly Field[] = [scoreField("EER", { higherIsBetter: false, places: 3 })];

  override readonly settings = {};

  constructor(options: object = {}) {
    super();
    readOptions("EER", {}, options, new.target !== EER);
  }

  weigh(table: RowTable): (weights: Float64Array) => Scores {
    const [ranks, curve] = [rankTrials(table), new Curve(table.size)];
    return (weights) => ({ EER: equalErrorRate(curve.trace(ranks, weights)) });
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
