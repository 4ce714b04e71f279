import { counterpartOf, type Pairing, pairRows } from "../../gate/pairing.js";
import type { Measurement, Run } from "../../measure/run.js";
import type { Result } from "../schema.js";

/** An error rate's counts for each utterance. */
export interface Counted {
  measurement: Measurement;
  table: Uint32Array;
}

export interface Rows extends Counted {
  size: number;
  baseline: (Counted & Pairing) | undefined;
}

function countedIn(run: Run | undefined, { metric, output, testSet }: Result): Counted | undefined {
  const measurement = counterpartOf(metric, run?.metrics ?? [])?.measurements.find((each) => each.testSet === testSet);
  return measurement && Object.hasOwn(measurement.counts, output)
    ? { measurement, table: measurement.counts[output] }
    : undefined;
}

/** A result's rows, if it has counts, with the baseline's wherever the report compares the two. */
export function rowsOf(result: Result, run: Run, baseline: Run | undefined): Rows | undefined {
  const now = result.counts && countedIn(run, result);
  if (!now) return undefined;
  const old = result.baseline && countedIn(baseline, result);
  return {
    ...now,
    size: now.table.length / 4,
    baseline: old && { ...old, ...pairRows(now.measurement, old.measurement) },
  };
}

/** The baseline's row to compare this one with, or -1. */
export const oldRowOf = ({ baseline }: Rows, row: number): number =>
  baseline?.compared[row] ? baseline.baselineRows[row] : -1;
