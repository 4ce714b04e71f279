import { ROLES } from "../metrics/field.js";
import { amountOf, errorsByRow, weightsOf } from "../metrics/rate.js";
import type { Totals } from "../metrics/table.js";
import { addTotals, numberIn, project, totalOf } from "../metrics/table.js";
import { inputsWithRole } from "../run/measurement.js";
import { sumOf } from "../support/arrays.js";
import { mapValues } from "../support/records.js";
import type { Comparison } from "./comparison.js";
import type { Score } from "./score.js";

/** How much each of today's rows hurts the score. */
export interface RowLosses {
  /** For an error rate, a row's errors. Otherwise how far it pulls the score the wrong way, or 0 if it does not. */
  losses: Float64Array;
  /** How much more it hurts than in the baseline. It is 0 for a row that is not compared. */
  rises: Float64Array;
  /** For each row, the baseline's that it is compared with, or -1. Undefined where none is. */
  oldRowOf: Int32Array | undefined;
}

/** Numeric slopes are a little off, so that equal rows would seem to differ. */
function withoutDust(values: Float64Array, scale: number): Float64Array {
  const grid = 2 ** (Math.ceil(Math.log2(scale || 1)) - 20);
  return values.map((value) => Math.round(value / grid) * grid);
}

const largest = (values: Float64Array): number => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The weights of the columns under which a larger sum is worse. The slopes are taken midway between the two runs. */
function lossWeights({ score, higherIsBetter }: Comparison, earlier: Score | undefined): Totals | undefined {
  const { formula, measurement } = score;
  if (!formula || !("of" in formula) || !measurement.totals) return undefined;
  const sides = [measurement.totals, earlier?.measurement.totals ?? measurement.totals];
  const scaled = (totals: Totals, factor: number): Totals =>
    mapValues(totals, (value) =>
      typeof value === "number" ? factor * value : mapValues(value, (sum) => factor * sum),
    );
  return scaled(formula.slopes(scaled(addTotals(sides), 0.5)), higherIsBetter ? -1 : 1);
}

/**
 * A metric that aligns its two sides has errors exactly where they differ. Slopes cannot tell that for a mean over
 * classes: they are 0 for every row of a class that is always right, and of one that is always wrong.
 */
function onlyWhereWrong(losses: Float64Array, { metric, measurement }: Score): Float64Array {
  const [system, reference] = ROLES.map((role) => measurement.rows?.digests[inputsWithRole(metric, role)[0]]);
  if (!metric.unit || !system || !reference) return losses;
  const least = (largest(losses) || 1) * 2 ** -20;
  return losses.map((loss, row) => (system[row] === reference[row] ? 0 : Math.max(loss, least)));
}

/** Undefined for a score without rows, and for one that is no function of sums. */
export function rowLossesOf(comparison: Comparison): RowLosses | undefined {
  const { score, pairing } = comparison;
  const table = score.measurement.rows?.table;
  const earlier =
    comparison.change && pairing && comparison.earlier?.measurement.rows?.table ? comparison.earlier : undefined;
  const weights = score.rate ? weightsOf(score.rate, "errors") : lossWeights(comparison, earlier);
  if (!table || !weights) return undefined;
  const now = score.rate ? errorsByRow(table, score.rate) : project(table, weights);
  const oldTable = earlier?.measurement.rows?.table;
  const then = oldTable && (earlier.rate ? errorsByRow(oldTable, earlier.rate) : project(oldTable, weights));
  const oldRowOf = then && pairing?.oldRowOf;
  const rises = new Float64Array(now.length);
  for (let row = 0; then && oldRowOf && row < now.length; row++)
    if (oldRowOf[row] >= 0) rises[row] = now[row] - then[oldRowOf[row]];
  if (score.rate) return { losses: now, rises, oldRowOf };
  const [mean, scale] = [sumOf(now) / now.length, largest(now)];
  if (!Number.isFinite(scale)) return undefined;
  const losses = withoutDust(
    now.map((loss) => Math.max(0, loss - mean)),
    scale,
  );
  return { losses: onlyWhereWrong(losses, score), rises: withoutDust(rises, scale), oldRowOf };
}

/** One row of a score, for a reader. */
export interface RowFigures {
  /** For an error rate: the size of its reference, and its errors of each kind. */
  size?: number;
  errors?: number[];
  /** For any other output: its score by itself, where it has one. */
  value?: number;
}

export function rowFigures({ measurement, rate, formula }: Score, row: number): RowFigures {
  const table = measurement.rows?.table;
  if (!table) return {};
  const totals = totalOf(table, Int32Array.of(row));
  if (rate)
    return {
      size: amountOf(rate, "size", totals),
      errors: rate.errors.map((kind) => numberIn(totals, (rate.prefix ?? "") + kind)),
    };
  const value = formula && "of" in formula ? formula.of(totals) : Number.NaN;
  return Number.isFinite(value) ? { value: Number(value.toPrecision(4)) } : {};
}
