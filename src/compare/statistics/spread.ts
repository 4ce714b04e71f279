import type { RowTable } from "../../metrics/table.js";
import { sumOf } from "../../support/arrays.js";
import type { Sample } from "../sample.js";
import { reweigh } from "./reweigh.js";
import { twoSidedTail } from "./student.js";
import type { Units } from "./units.js";
import { linearise } from "./units.js";

/**
 * A score's sampling noise. The squares of the terms add up to its variance, and those of the differences between two
 * systems' terms to the variance of their difference. So each system is read once, however many pairs are tested.
 */
export interface Spread {
  /** One for each unit or, for a score that is no function of sums, for each draw of the bootstrap. */
  terms: Float64Array;
  freedom: number;
}

/** A unit's weight in a draw follows from its name, so the draws of two systems are paired. */
function drawnTerms(score: (weights: Float64Array) => number, table: RowTable, units: Units): Float64Array | undefined {
  const inOrder: number[] = [];
  const usable = reweigh((weights) => inOrder[inOrder.push(score(weights)) - 1], table, units);
  if (usable.length === 0) return undefined;
  const mean = sumOf(usable) / usable.length;
  return Float64Array.from(inOrder, (draw) =>
    Number.isFinite(draw) ? (draw - mean) / Math.sqrt(usable.length - 1) : 0,
  );
}

/** Undefined where the score has no slope, or too many resamples give it no value. */
export function spreadOf(sample: Sample, units: Units): Spread | undefined {
  const { formula, table } = sample;
  const count = units.sizes.reduce((found, size) => found + Number(size > 0), 0);
  const terms =
    "of" in formula ? linearise(sample, formula, units)?.influences : drawnTerms(formula.weigh(table), table, units);
  const unbiased = Math.sqrt(count / (count - 1));
  return terms && { terms: terms.map((term) => unbiased * term), freedom: count - 1 };
}

/**
 * Gives the spread of a system's mean over test sets, from its spread on each. A speaker or an utterance with one name
 * in several of them is one unit, since a noisy copy of a test set is no new evidence.
 */
export function meanSpreads(unitsOfSets: readonly Units[], areDrawn: boolean): (spreads: Spread[]) => Spread {
  const places = new Map<string, number>();
  const placeOf = (name: string): number => places.get(name) ?? places.set(name, places.size).size - 1;
  const placesOfSets = areDrawn
    ? undefined
    : unitsOfSets.map(({ count, nameAt }) => Int32Array.from({ length: count }, (_, unit) => placeOf(nameAt(unit))));
  return (spreads) => {
    const terms = new Float64Array(areDrawn ? Math.max(...spreads.map((each) => each.terms.length)) : places.size);
    for (const [set, spread] of spreads.entries()) {
      for (let at = 0; at < spread.terms.length; at++)
        terms[placesOfSets?.[set][at] ?? at] += spread.terms[at] / spreads.length;
    }
    return { terms, freedom: Math.min(...spreads.map(({ freedom }) => freedom)) };
  };
}

/** The standard error of a score, or of its difference from another on the same units. */
export function standardError({ terms }: Spread, other?: Spread): number {
  let squares = 0;
  for (let at = 0; at < terms.length; at++) squares += (terms[at] - (other?.terms[at] ?? 0)) ** 2;
  return Math.sqrt(squares);
}

/** The two-sided p-value of a paired t-test on a difference between two scores. */
export const pairedTest = (difference: number, one: Spread, other: Spread): number =>
  twoSidedTail(difference / standardError(one, other), Math.min(one.freedom, other.freedom));
