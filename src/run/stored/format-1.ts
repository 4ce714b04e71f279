import * as z from "zod/mini";
import { SPEAKER } from "../../inputs/utterances.js";
import { doubtsFrom } from "../../metrics/error-rates/doubts.js";
import { defaultRole } from "../../metrics/field.js";
import { amountOf, COUNT_NAMES, editRate } from "../../metrics/rate.js";
import { FORMAT_1_ROWS } from "../../metrics/revised.js";
import type { Totals } from "../../metrics/table.js";
import { doubtsOfAnyMetric, REFERENCE_WORDS } from "../../metrics/too-good.js";
import { sumOf } from "../../support/arrays.js";
import { mapValues } from "../../support/records.js";
import type { Header, StoredMeasurement } from "./header.js";
import { attributeSchema, count, headerSchema, MEASUREMENT_KEYS, METRIC_KEYS } from "./header.js";

// Format 1 knew only edit counts, the inputs `ref` and `hyp`, and the speaker. Its sections are read as they are.

const measurement = z.object({
  ...MEASUREMENT_KEYS,
  counts: z.record(z.string(), count),
  referenceDigests: z.optional(count),
  hypothesisDigests: z.optional(count),
});

const metric = z.object({ ...METRIC_KEYS, measurements: z.array(measurement) });

export const format1Schema = z.object({
  ...headerSchema.shape,
  metrics: z.array(metric),
  utterances: z.array(z.object({ rows: count, ids: count, speakers: z.optional(attributeSchema) })),
});

type OldMeasurement = z.infer<typeof measurement>;

function upgradeMeasurement(old: OldMeasurement, rowCount: number): StoredMeasurement {
  const { counts, referenceDigests: ref, hypothesisDigests: hyp, ...rest } = old;
  const rates = mapValues(counts, (_, output) => editRate(Object.keys(counts).length > 1 ? output : undefined));
  // Words were not counted. The tokens are the same for WER, and err on the safe side for the others.
  const words = sumOf(Object.values(rates).map((rate) => amountOf(rate, "size", (old.state ?? {}) as Totals)));
  const tallies = { [REFERENCE_WORDS]: words, [FORMAT_1_ROWS]: rowCount, ...old.tallies };
  const isFlawless = Object.keys(rates).length > 0 && Object.values(old.scores).every((value) => value === 0);
  return {
    ...rest,
    tallies,
    columns: Object.entries(counts).map(([output, values]) => ({
      names: COUNT_NAMES.map((name) => (rates[output].prefix ?? "") + name),
      type: "whole",
      values,
    })),
    rates,
    digests: { ...(ref !== undefined && { ref }), ...(hyp !== undefined && { hyp }) },
    doubts: [...doubtsOfAnyMetric(tallies, isFlawless), ...doubtsFrom(tallies, rowCount)],
  };
}

export function upgradeFormat1({ metrics, utterances, ...rest }: z.infer<typeof format1Schema>): Header {
  return {
    ...rest,
    metrics: metrics.map(({ measurements: old, ...info }) => {
      const measurements = old.map((each) => upgradeMeasurement(each, utterances[each.utterances]?.rows ?? 0));
      const { digests = {}, rates = {} } = measurements[0] ?? {};
      return {
        ...info,
        inputs: Object.keys(digests).map((name) => ({ name, kind: "text", role: defaultRole(name) })),
        unit: Object.keys(rates).length === 0 ? undefined : info.builtIn === "CER" ? "character" : "word",
        measurements,
      };
    }),
    utterances: utterances.map(({ speakers, ...ids }) => ({
      ...ids,
      attributes: { ...(speakers && { [SPEAKER]: speakers }) },
    })),
  };
}
