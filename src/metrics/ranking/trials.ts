import { oncePer } from "../../support/once.js";
import type { TextColumn } from "../../text/column.js";
import type { Scores } from "../contract.js";
import { NoValueError, RowError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch } from "../metric.js";
import { numberIn, type RowTable, totalOf } from "../table.js";
import { WeightedMetric } from "../weighted-metric.js";
import { rank } from "./ranking.js";

const ZERO = "0".charCodeAt(0);
const COLUMNS = ["target", "score"];

export const isTarget = ({ values }: RowTable, row: number): boolean => values[2 * row] === 1;
export const scoreOf = ({ values }: RowTable, row: number): number => values[2 * row + 1];
export const rankTrials = oncePer((table: RowTable): Uint32Array => rank(table, 1, (row) => isTarget(table, row)));

/** Verification trials: each is a target or not, and has a score that should be higher for targets. */
export abstract class TrialMetric extends WeightedMetric {
  static override inputs: readonly Field[] = [
    new Field("label", "text"),
    new Field("score", "number", { role: "system" }),
  ];

  override measureBatch(batch: ByteBatch): RowTable {
    const [labels, scores] = [batch.label as TextColumn, batch.score as number[]];
    const values = new Float64Array(2 * labels.length);
    for (let row = 0; row < labels.length; row++) {
      const label = labels.bytes[labels.starts[row]] - ZERO;
      if (labels.ends[row] - labels.starts[row] !== 1 || (label !== 0 && label !== 1))
        throw new RowError("label", row, "the label must be 1 for a target trial, or 0 for any other.");
      values[2 * row] = label;
      values[2 * row + 1] = scores[row];
    }
    return { size: labels.length, names: COLUMNS, values };
  }

  override compute(): Scores {
    const table = this.allRows();
    const targets = numberIn(totalOf(table), "target");
    if (targets > 0 && targets < table.size) return super.compute();
    throw new NoValueError(
      `every line has the label ${Math.sign(targets)}, but trials of both classes are needed, 1 and 0.`,
    );
  }
}
