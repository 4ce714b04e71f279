import { CAUSES, causeReader, hasCauses, mainCauseOf, NO_ERRORS, remedyFor } from "../../metrics/causes.js";
import { amountOf } from "../../metrics/rate.js";
import type { Causes } from "../../run/stored/detail.js";
import type { Comparison } from "../comparison.js";
import type { Sample } from "../sample.js";
import { sampleOf } from "../sample.js";
import type { Score } from "../score.js";
import { Top } from "./top.js";

const EXAMPLES = 3;

type Reader = ReturnType<typeof causeReader>;

const readerOf = (sample: Sample | undefined): Reader | undefined =>
  sample?.rate && hasCauses(sample.table) ? causeReader(sample.table, sample.rate) : undefined;

const sizeOf = ({ rate, totals }: Sample): number => (rate ? amountOf(rate, "size", totals) : Number.NaN);

/** Sums each cause over a sample's rows, less what `before` gives for them. */
function summed(score: Score, sample: Sample, now: Reader, idAt: (row: number) => string, before?: Reader): Causes {
  const [sums, counts] = [new Float64Array(CAUSES.length), new Float64Array(CAUSES.length)];
  // Ids break ties, since the order of rows must not. Errors of no particular cause have nothing to show.
  const examples = CAUSES.slice(0, -1).map(
    () => new Top<[errors: number, row: number]>(EXAMPLES, (a, b) => b[0] - a[0] || (idAt(a[1]) < idAt(b[1]) ? -1 : 1)),
  );
  for (let row = 0; row < sample.table.size; row++) {
    const found = now(row);
    const old = before ? before(row) : NO_ERRORS;
    if (found === old) continue;
    for (let place = 0; place < found.length; place++) {
      const errors = found[place] - old[place];
      sums[place] += errors;
      if (errors <= 0) continue;
      counts[place]++;
      if (place < examples.length) examples[place].offer([errors, row]);
    }
  }
  const entries = CAUSES.map((cause, place) => [
    cause,
    {
      errors: sums[place],
      points: Number(((100 * sums[place]) / sizeOf(sample)).toFixed(4)),
      utterances: counts[place],
      examples: examples[place]?.items.map(([, row]) => idAt(row)) ?? [],
      remedy: sums[place] > 0 ? remedyFor(cause, score.metric.settings) : undefined,
    },
  ]);
  return Object.fromEntries(entries);
}

/** A score's errors by cause. Undefined for a metric that finds no causes. */
export function causesOf(score: Score): Causes | undefined {
  const [sample, ids] = [sampleOf(score), score.measurement.rows?.utterances.ids];
  const reader = readerOf(sample);
  return sample && reader && ids && summed(score, sample, reader, (row) => ids.at(row));
}

/** The errors that each cause added since the baseline. Undefined unless both runs have causes. */
export function causesOfChange({ score, paired, pairing }: Comparison): Causes | undefined {
  const [now, before] = [readerOf(paired?.after), readerOf(paired?.before)];
  const ids = score.measurement.rows?.utterances.ids;
  if (!paired || !now || !before || !ids) return undefined;
  return summed(score, paired.after, now, (row) => ids.at(pairing?.rows?.[row] ?? row), before);
}

/** Gives the main cause of each row. Undefined for a metric that finds no causes. */
export function mainCauses(score: Score): ((row: number) => string | undefined) | undefined {
  const reader = readerOf(sampleOf(score));
  return reader && ((row) => mainCauseOf(reader(row)));
}
