import { sumOf } from "../../support/arrays.js";
import type { Sample } from "../sample.js";
import { resample } from "./bootstrap.js";
import { reweigh } from "./reweigh.js";
import type { Linearised, Units } from "./units.js";
import { linearise } from "./units.js";

/**
 * Each unit's part in the difference, scaled so that the difference is 100 times their sum over that of the sizes.
 * For an error rate, that is the errors it gained. They are rounded to a grid on which sums are exact in any order.
 */
function changesOf(after: Linearised, before: Linearised, sizes: Float64Array): Float64Array {
  const total = sumOf(sizes);
  const delta = after.value - before.value;
  const level = Math.abs(after.value) + Math.abs(before.value);
  const changes = new Float64Array(sizes.length);
  let scale = 0;
  for (let unit = 0; unit < sizes.length; unit++) {
    const [now, then] = [after.influences[unit] * total, before.influences[unit] * total];
    changes[unit] = (delta * sizes[unit] + now - then) / 100;
    scale = Math.max(scale, (level * sizes[unit] + Math.abs(now) + Math.abs(then)) / 100);
  }
  const grid = 2 ** (Math.ceil(Math.log2(scale || 1)) - 22);
  for (let unit = 0; unit < sizes.length; unit++) changes[unit] = Math.round(changes[unit] / grid) * grid;
  return changes;
}

/** The paired bootstrap of a difference, after minus before: its draws in ascending order. Both sides have the same rows. */
export function pairedDraws(after: Sample, before: Sample, units: Units): Float64Array {
  const [now, then] = [after.formula, before.formula];
  if ("of" in now && "of" in then) {
    const [first, second] = [linearise(after, now, units), linearise(before, then, units)];
    return first && second ? resample(changesOf(first, second, units.sizes), units.sizes) : new Float64Array(0);
  }
  if ("of" in now || "of" in then) return new Float64Array(0);
  const [scoreNow, scoreThen] = [now.weigh(after.table), then.weigh(before.table)];
  return reweigh((weights) => scoreNow(weights) - scoreThen(weights), after.table, units);
}
