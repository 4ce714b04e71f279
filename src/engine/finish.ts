import type { Source } from "../inputs/source.js";
import type { Utterances } from "../inputs/utterances.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import type { Scores } from "../metrics/contract.js";
import { ROLES } from "../metrics/field.js";
import { amountOf } from "../metrics/rate.js";
import type { Recorded, Recorder, SideSpools } from "../metrics/recorder.js";
import { totalOf } from "../metrics/table.js";
import { doubtsOfAnyMetric } from "../metrics/too-good.js";
import { WeightedMetric } from "../metrics/weighted-metric.js";
import { measurementOf } from "../run/measurement.js";
import type { Measurement, MetricInfo } from "../run/run.js";
import { rawBytes } from "../run/stored/encoding.js";
import { own } from "../support/records.js";

/** Whether no row has an error: by the counts where there are any, else because the system's text is the reference. */
function isFlawless(info: MetricInfo, { table, rates, digests }: Recorded): boolean {
  const counted = Object.values(rates);
  if (table && counted.length > 0) {
    const totals = totalOf(table);
    return counted.every((rate) => amountOf(rate, "errors", totals) === 0);
  }
  const [system, reference] = ROLES.map((role) => {
    const input = info.inputs.find((each) => each.role === role && each.kind === "text");
    return input && own(digests, input.name);
  });
  return !!system && !!reference && Buffer.compare(rawBytes(system), rawBytes(reference)) === 0;
}

export interface Finishing {
  info: MetricInfo;
  metric: BaseMetric;
  recorder: Recorder;
  testSet: string;
  scores: Scores;
  utterances: Utterances;
  sources?: Record<string, Source>;
}

/** Turns what a metric gave for a test set, scored or merged, into its measurement. */
export function finishMeasurement({
  info,
  metric,
  recorder,
  testSet,
  scores,
  utterances,
  sources,
}: Finishing): Measurement {
  const recorded = recorder.finish(utterances.ids.size);
  const { table, rates, digests, tallies } = recorded;
  const { edits, details } = table ? recorder.spools : ({} as SideSpools);
  for (const spool of [edits, details]) spool?.publish();
  const doubts = [
    ...doubtsOfAnyMetric(tallies, isFlawless(info, recorded)),
    ...(metric.rowProtocol()?.doubts(tallies, utterances.ids.size) ?? []),
  ];
  // The table is all the state that a weighted metric has.
  const state = metric instanceof WeightedMetric ? undefined : metric.state();
  const rows = {
    utterances,
    digests,
    table,
    tallies,
    state,
    editsPath: edits?.path,
    detailsPath: details?.path,
    sources,
  };
  return measurementOf(info, { testSet, scores, rates, doubts }, rows);
}
