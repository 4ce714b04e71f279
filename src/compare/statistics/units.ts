import type { Utterances } from "../../inputs/utterances.js";
import { SPEAKER } from "../../inputs/utterances.js";
import type { RowList } from "../../metrics/table.js";
import { project, weighted } from "../../metrics/table.js";
import { UTTERANCE } from "../../plan/attributes.js";
import { sumOf } from "../../support/arrays.js";
import type { SumFormula } from "../formula.js";
import type { Groups, Sample } from "../sample.js";
import { groupsOf, sizesOf } from "../sample.js";

/** With fewer independent units than this, an interval covers much less than it claims. */
const ENOUGH_UNITS = 20;

/** What an interval resamples, with the size of each. */
export interface Units extends Groups {
  sizes: Float64Array;
}

function areEnough(sizes: Float64Array): boolean {
  let found = 0;
  for (let unit = 0; unit < sizes.length && found < ENOUGH_UNITS; unit++) if (sizes[unit] > 0) found++;
  return found === ENOUGH_UNITS;
}

/** One speaker's errors go together, so speakers are the units wherever there are enough. Undefined for too little data. */
export function independentUnits(sample: Sample, utterances: Utterances, rows?: RowList): Units | undefined {
  for (const by of [SPEAKER, UTTERANCE]) {
    const groups = groupsOf(utterances, by, rows);
    const sizes = groups && groups.count >= ENOUGH_UNITS && sizesOf(sample, groups);
    if (groups && sizes && areEnough(sizes)) return { ...groups, sizes };
  }
  return undefined;
}

/** A score as a straight-line function of its units. */
export interface Linearised {
  value: number;
  /** How much the score moves when a unit is counted once more. They add up to 0. */
  influences: Float64Array;
}

/** This is exact for a ratio of sums, and close for any score that changes smoothly with them. Undefined if it has no slope. */
export function linearise({ table, totals }: Sample, formula: SumFormula, units: Units): Linearised | undefined {
  const value = formula.of(totals);
  const slopes = formula.slopes(totals);
  const influences = project(table, slopes, units);
  const ofAll = weighted(totals, slopes);
  if (!Number.isFinite(ofAll)) return undefined;
  // A ratio stays as it is when all its sums grow alike. A score that does not, such as a count, is resampled at today's size.
  if (Math.abs(ofAll) > 1e-12 * Math.abs(value)) {
    const perSize = ofAll / sumOf(units.sizes);
    for (let unit = 0; unit < influences.length; unit++) influences[unit] -= perSize * units.sizes[unit];
  }
  return { value, influences };
}
