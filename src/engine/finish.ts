import type { Source } from "../inputs/source.js";
import type { Utterances } from "../inputs/utterances.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import type { Scores } from "../metrics/contract.js";
import { ROLES } from "../metrics/field.js";
import { amountOf } from "../metrics/rate.js";
import type { Recorded, Recorder, SideSpools } from "../metrics/recorder.js";
import { doubtsOfAnyMetric } from "../metrics/too-good.js";
import { WeightedMetric } from "../metrics/weighted-metric.js";
import { measurementOf } from "../run/measurement.js";
import type { Measurement, MetricInfo } from "../run/run.js";
import { rawBytes } from "../run/stored/encoding.js";
import { isFile } from "../support/disk.js";
import { own } from "../support/records.js";
import { doubtsOfMissing } from "./missing.js";

/** Whether no row has an error: by the counts where there are any, else because the system's text is the reference. */
function isFlawless(info: MetricInfo, { totals, rates }: Measurement, digests: Recorded["digests"]): boolean {
  const counted = Object.values(rates);
  if (totals && counted.length > 0) return counted.every((rate) => amountOf(rate, "errors", totals) === 0);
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
  const { table, rates, digests, tallies } = recorder.finish(utterances.ids.size);
  const { text, edits, details } = table ? recorder.spools : ({} as SideSpools);
  for (const spool of [edits, details]) spool?.publish();
  // The table is all the state that a weighted metric has.
  const state = metric instanceof WeightedMetric ? undefined : metric.state();
  const rows = {
    utterances,
    digests,
    table,
    tallies,
    state,
    alignmentPath: text && isFile(text.path) ? text.path : undefined,
    editsPath: edits?.path,
    detailsPath: details?.path,
    sources,
  };
  const measurement = measurementOf(info, { testSet, scores, rates, doubts: [] }, rows);
  const doubts = [
    ...doubtsOfAnyMetric(tallies, isFlawless(info, measurement, digests)),
    ...doubtsOfMissing(info, tallies),
    ...(metric.rowProtocol()?.doubts(tallies, utterances.ids.size) ?? []),
  ];
  return { ...measurement, doubts };
}
