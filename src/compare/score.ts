import { type Counts, rateOf, totalOf } from "../metrics/counts.js";
import type { Measurement, MetricRun, OutputInfo, Run } from "../run/run.js";
import { mix } from "../text/bytes.js";

/** What is known of an entry before it is scored. */
export type Declared = Pick<MetricRun, "key" | "name" | "builtIn" | "outputs">;

/** Of all the rows together, in any order. */
export interface Digests {
  references: number;
  hypotheses: number;
}

export interface Totals {
  utterances: number;
  counts: Record<string, Counts>;
  digests: Digests | undefined;
}

/** A measurement that was read from a report or a metrics.json. It has no rows. */
export interface Summary extends Measurement {
  totals: Totals;
}

/** One output on one test set: what a gate judges, and a line of the report. */
export interface Subject {
  metric: MetricRun;
  output: OutputInfo;
  label: string;
  testSet: string;
  measurement: Measurement;
  value: number;
  utterances: number;
  digests: Digests | undefined;
  /** Four counts a row. */
  table: Uint32Array | undefined;
  counts: Counts | undefined;
  /** Whether the counts give the value. A subclass may compute something else. */
  isRate: boolean;
}

export const isSummary = (measurement: Measurement): measurement is Summary => "totals" in measurement;

/** What tables and gates call an output. An entry that is named as its output, as WER is, keeps the bare name. */
export function labelOf(metric: Declared, output: string, all: readonly Declared[]): string {
  const isShared = all.some((other) => other !== metric && other.outputs.some(({ name }) => name === output));
  return isShared && metric.name !== output ? `${metric.name}.${output}` : output;
}

function digestsOf({ referenceDigests, hypothesisDigests }: Measurement): Digests | undefined {
  if (!referenceDigests || !hypothesisDigests) return undefined;
  let references = 0;
  let hypotheses = 0;
  for (let row = 0; row < referenceDigests.length; row++) {
    const reference = mix(referenceDigests[row], 0);
    references = (references + reference) | 0;
    hypotheses = (hypotheses + mix(reference, hypothesisDigests[row])) | 0;
  }
  return { references: references >>> 0, hypotheses: hypotheses >>> 0 };
}

function totalsOf(measurement: Measurement): Totals {
  if (isSummary(measurement)) return measurement.totals;
  const counts = Object.entries(measurement.counts).map(([output, table]) => [output, totalOf(table)]);
  return {
    utterances: measurement.utterances.ids.size,
    counts: Object.fromEntries(counts),
    digests: digestsOf(measurement),
  };
}

const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export function subjectsOf({ metrics }: Run): Subject[] {
  return metrics.flatMap((metric) =>
    metric.measurements.flatMap((measurement) => {
      const { utterances, digests, ...totals } = totalsOf(measurement);
      return metric.outputs.flatMap((output): Subject[] => {
        const value = own(measurement.scores, output.name);
        if (value === undefined) return [];
        const counts = own(totals.counts, output.name);
        const table = own(measurement.counts, output.name);
        const isRate = counts !== undefined && Math.abs(rateOf(counts) - value) <= 0.005 + 1e-9;
        const label = labelOf(metric, output.name, metrics);
        const { testSet } = measurement;
        return [{ metric, output, label, testSet, measurement, value, utterances, digests, table, counts, isRate }];
      });
    }),
  );
}

export const testSetsOf = ({ metrics }: Run): string[] => [
  ...new Set(metrics.flatMap(({ measurements }) => measurements.map(({ testSet }) => testSet))),
];
