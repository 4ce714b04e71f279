import { errorsAt, tokensAt } from "../../compare/pairing.js";
import { formatCount } from "../figures.js";
import { rateIn, type Slice, type Tally } from "./data.js";
import { oldRowOf, type Rows } from "./rows.js";

const LENGTH_RANGES = 10;

function addRow(tally: Tally, table: Uint32Array, row: number): void {
  tally.tokens += tokensAt(table, row);
  tally.errors += errorsAt(table, row);
}

/** With a baseline, only the utterances that both have are counted. */
function slicesOf(rows: Rows, names: string[], sliceOf: (row: number) => number): Slice[] {
  const { table, baseline } = rows;
  const slices = names.map(
    (name): Slice => ({
      name,
      utterances: 0,
      now: { tokens: 0, errors: 0 },
      before: baseline && { tokens: 0, errors: 0 },
    }),
  );
  for (let row = 0; row < rows.size; row++) {
    const old = oldRowOf(rows, row);
    if (baseline && old < 0) continue;
    const slice = slices[sliceOf(row)];
    slice.utterances++;
    addRow(slice.now, table, row);
    if (baseline && slice.before) addRow(slice.before, baseline.table, old);
  }
  return slices.filter(({ utterances }) => utterances > 0);
}

/** Those whose rate rose most come first or, with no baseline, those whose rate is highest. */
export function speakerSlices(rows: Rows): Slice[] {
  const { speakers } = rows.measurement.utterances;
  if (!speakers) return [];
  const badness = ({ now, before }: Slice): number => (rateIn(now) ?? 0) - ((before && rateIn(before)) ?? 0);
  return slicesOf(rows, speakers.names, (row) => speakers.ofRow[row]).sort(
    (a, b) => badness(b) - badness(a) || (a.name < b.name ? -1 : 1),
  );
}

/** 1 to 20 stay as they are; then come multiples of 5, of 10 from 100, of 500 from 1,000, and so on. */
function rounded(length: number): number {
  const step = length <= 20 ? 1 : length < 100 ? 5 : length < 1000 ? 10 : 5 * 10 ** Math.floor(Math.log10(length) - 1);
  return step * Math.round(length / step);
}

/** Ranges of reference length with about as many utterances in each. */
export function lengthSlices(rows: Rows): Slice[] {
  const lengths = new Uint32Array(rows.size).map((_, row) => rows.lengthAt(row)).sort();
  const [shortest, longest] = [lengths[0], lengths[rows.size - 1]];
  const ranges = Math.min(LENGTH_RANGES, Math.ceil(rows.size / 6));
  const cuts = Array.from({ length: ranges - 1 }, (_, index) =>
    rounded(lengths[Math.floor(((index + 1) * rows.size) / ranges)]),
  );
  // Empty references have no rate of their own, so they never make up a range.
  const ends = [...new Set(cuts.filter((cut) => cut >= Math.max(1, shortest) && cut < longest)), longest];
  const names = ends.map((end, index) => {
    const start = index === 0 ? shortest : ends[index - 1] + 1;
    return start === end ? formatCount(end) : `${formatCount(start)}–${formatCount(end)}`;
  });
  return slicesOf(rows, names, (row) => {
    const length = rows.lengthAt(row);
    return ends.findIndex((end) => length <= end);
  });
}
