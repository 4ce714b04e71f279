import { CAUSES, CauseReader, hasCauses, mainCauseOf, remedyFor } from "../../metrics/causes.js";
import { amountOf } from "../../metrics/rate.js";
import type { RowList } from "../../metrics/table.js";
import type { Causes } from "../../run/stored/detail.js";
import type { StringTable } from "../../text/string-table.js";
import type { Comparison } from "../comparison.js";
import type { Sample } from "../sample.js";
import { sampleOf } from "../sample.js";
import type { Score } from "../score.js";
import { Top } from "./top.js";

const EXAMPLES = 3;

const OTHER = CAUSES.length - 1;

const readerOf = (sample: Sample | undefined): CauseReader | undefined =>
  sample?.rate && hasCauses(sample.table) ? new CauseReader(sample.table, sample.rate) : undefined;

const sizeOf = ({ rate, totals }: Sample): number => (rate ? amountOf(rate, "size", totals) : Number.NaN);

/** For each cause: its errors, the rows in which it rose, and those in which it rose most. */
class CauseSums {
  readonly errors = new Float64Array(CAUSES.length);
  readonly rows = new Float64Array(CAUSES.length);
  /** Errors of no particular cause have nothing to show. */
  readonly examples: Top<[errors: number, id: number]>[];

  /** `picked` has the index of each row's id, unless they are the same. */
  constructor(
    readonly ids: StringTable,
    private readonly picked: RowList | undefined,
  ) {
    // Ids break ties, since the order of rows must not.
    this.examples = CAUSES.slice(0, OTHER).map(
      () => new Top(EXAMPLES, (a, b) => b[0] - a[0] || (ids.precedes(a[1], b[1]) ? -1 : 1)),
    );
  }

  /** Adds each row's errors, less those that it has in `before`. */
  add(now: CauseReader, before?: CauseReader): this {
    let other = 0;
    let risen = 0;
    for (let row = 0; row < now.errors.length; row++) {
      if (now.isPlain(row) && (before === undefined || before.isPlain(row))) {
        const errors = now.errors[row] - (before === undefined ? 0 : before.errors[row]);
        other += errors;
        risen += +(errors > 0);
      } else this.addRow(row, now.at(row), before?.at(row));
    }
    this.errors[OTHER] += other;
    this.rows[OTHER] += risen;
    return this;
  }

  private addRow(row: number, found: Float64Array, old: Float64Array | undefined): void {
    for (let place = 0; place < found.length; place++) {
      const errors = found[place] - (old ? old[place] : 0);
      this.errors[place] += errors;
      if (errors <= 0) continue;
      this.rows[place]++;
      if (place < OTHER) this.examples[place].offer([errors, this.picked ? this.picked[row] : row]);
    }
  }
}

function described(score: Score, sample: Sample, { errors: sums, rows: counts, examples, ids }: CauseSums): Causes {
  const entries = CAUSES.map((cause, place) => [
    cause,
    {
      errors: sums[place],
      points: Number(((100 * sums[place]) / sizeOf(sample)).toFixed(4)),
      utterances: counts[place],
      examples: examples[place]?.items.map(([, row]) => ids.at(row)) ?? [],
      remedy: sums[place] > 0 ? remedyFor(cause, score.metric.settings) : undefined,
    },
  ]);
  return Object.fromEntries(entries);
}

/** A score's errors by cause. Undefined for a metric that finds no causes. */
export function causesOf(score: Score): Causes | undefined {
  const [sample, ids] = [sampleOf(score), score.measurement.rows?.utterances.ids];
  const reader = readerOf(sample);
  return sample && reader && ids && described(score, sample, new CauseSums(ids, undefined).add(reader));
}

/** The errors that each cause added since the baseline. Undefined unless both runs have causes. */
export function causesOfChange({ score, paired, pairing }: Comparison): Causes | undefined {
  const [now, before] = [readerOf(paired?.after), readerOf(paired?.before)];
  const ids = score.measurement.rows?.utterances.ids;
  if (!paired || !now || !before || !ids) return undefined;
  return described(score, paired.after, new CauseSums(ids, pairing?.rows).add(now, before));
}

/** Gives the main cause of each row. Undefined for a metric that finds no causes. */
export function mainCauses(score: Score): ((row: number) => string | undefined) | undefined {
  const reader = readerOf(sampleOf(score));
  return reader && ((row) => mainCauseOf(reader.at(row)));
}
