import type { RowTable } from "../../metrics/table.js";
import { mix } from "../../text/bytes.js";
import type { Groups } from "../sample.js";

// The bootstrap of a score that is no function of sums. Each draw gives each unit a weight from Poisson's distribution
// with mean 1 (Hanley and MacGibbon, 2006). The weight follows from the unit's name, so the order of rows changes nothing.

const MOST_DRAWS = 2000;
const FEWEST_DRAWS = 200;
/** Each draw reads every number of every row, so long or wide tables get fewer. */
const NUMBERS_IN_ALL_DRAWS = 4e7;
const TABLE_BITS = 12;

/** The distribution's quantiles, evenly spaced. */
function poissonTable(): Float64Array {
  let weight = 0;
  let chance = Math.exp(-1);
  let atMost = chance;
  return Float64Array.from({ length: 1 << TABLE_BITS }, (_, at) => {
    for (; atMost < (at + 0.5) / (1 << TABLE_BITS); atMost += chance) chance /= ++weight;
    return weight;
  });
}

function seedOf(name: string): number {
  let hash = name.length;
  for (let at = 0; at < name.length; at++) hash = mix(hash, name.charCodeAt(at));
  return hash;
}

function drawWeights(table: Float64Array, seeds: Int32Array, salt: number, weights: Float64Array): void {
  for (let row = 0; row < seeds.length; row++)
    weights[row] = table[mix(mix(seeds[row], salt), 0) >>> (32 - TABLE_BITS)];
}

/** The value in each draw that gives one, in ascending order. None if over a tenth do not. */
export function reweigh(
  score: (weights: Float64Array) => number,
  { size: rowCount, names }: RowTable,
  { count, ofRow, nameAt }: Groups,
): Float64Array {
  const table = poissonTable();
  const ofUnit = new Int32Array(count);
  for (let unit = 0; unit < count; unit++) ofUnit[unit] = seedOf(nameAt(unit));
  const seeds = ofRow ? new Int32Array(rowCount).map((_, row) => ofUnit[ofRow[row]]) : ofUnit;
  const weights = new Float64Array(rowCount);
  const numbers = rowCount * Math.max(2, names.length);
  const length = Math.max(FEWEST_DRAWS, Math.min(MOST_DRAWS, Math.floor(NUMBERS_IN_ALL_DRAWS / numbers)));
  const draws = Float64Array.from({ length }, (_, draw) => {
    drawWeights(table, seeds, mix(mix(draw, 1), 0), weights);
    return score(weights);
  }).filter(Number.isFinite);
  return draws.length < 0.9 * length ? new Float64Array(0) : draws.sort();
}
