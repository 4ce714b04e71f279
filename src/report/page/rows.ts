import { counterpartOf, type Pairing, pairRows, tokensAt } from "../../compare/pairing.js";
import { type Subject, subjectsOf } from "../../compare/score.js";
import type { Run } from "../../run/run.js";
import type { Result } from "../../run/stored/report.js";

/** An error rate with its counts for each utterance. */
export interface Counted extends Subject {
  table: Uint32Array;
}

export interface Rows extends Counted {
  size: number;
  /** A row's whole reference, where this output counts only some of its tokens. */
  lengthAt: (row: number) => number;
  baseline: (Counted & Pairing) | undefined;
}

function finderIn(run: Run | undefined): (result: Result) => Counted | undefined {
  const counted = run ? subjectsOf(run).filter((subject): subject is Counted => Boolean(subject.table?.length)) : [];
  return (result) => {
    const entry = counterpartOf(result.metric, run?.metrics ?? []);
    return counted.find(
      ({ metric, output, testSet }) => metric === entry && output.name === result.output && testSet === result.testSet,
    );
  };
}

/** Finds a result's rows, if it has counts, with the baseline's wherever the report compares the two. */
export function rowFinder(run: Run, baseline: Run | undefined): (result: Result) => Rows | undefined {
  const [findNow, findOld] = [finderIn(run), finderIn(baseline)];
  return (result) => {
    const now = findNow(result);
    if (!now) return undefined;
    const old = result.baseline && findOld(result);
    const tables = Object.values(now.measurement.counts);
    return {
      ...now,
      lengthAt: (row) => tables.reduce((sum, table) => sum + tokensAt(table, row), 0),
      size: now.table.length / 4,
      baseline: old && { ...old, ...pairRows(now.measurement, old.measurement) },
    };
  };
}

/** The baseline's row to compare this one with, or -1. */
export const oldRowOf = ({ baseline }: Rows, row: number): number =>
  baseline?.compared[row] ? baseline.baselineRows[row] : -1;
