import { SPEAKER } from "../../inputs/utterances.js";
import { countsFrom } from "../../metrics/rate.js";
import { totalOf } from "../../metrics/table.js";
import type { ChangedUtterance, Explanation } from "../../run/stored/report.js";
import { sumOf } from "../../support/arrays.js";
import { tidied } from "../../support/numbers.js";
import type { Comparison } from "../comparison.js";
import type { Pairing } from "../pairing.js";
import type { RowLosses } from "../row-losses.js";
import { rowFigures, rowLossesOf } from "../row-losses.js";
import type { Score } from "../score.js";
import { newConfusions } from "./confusions.js";
import { errorsDueTo } from "./due-to.js";
import { excerpt, startOf } from "./excerpt.js";
import { allErrorsOf, comparedRows, detailsOf, readSide } from "./side.js";
import { pairsIn, pairText } from "./speakers.js";
import { worstRows } from "./worst-rows.js";

const SPEAKERS_SHOWN = 5;
/** A speaker with a sliver of the average speaker's tokens moves far on a single error. */
const LEAST_SPEAKER_SHARE = 0.1;

function movedSpeakers(comparison: Comparison): Explanation["speakers"] {
  const slices = comparison.slices(SPEAKER).flatMap(({ name, now, before }) => (before ? { name, now, before } : []));
  const least = (LEAST_SPEAKER_SHARE * sumOf(slices.map(({ now }) => now.size))) / slices.length;
  const move = ({ now, before }: (typeof slices)[number]): number => Math.abs(now.value - before.value);
  return slices
    .filter((slice) => slice.now.size >= least && Number.isFinite(move(slice)) && move(slice) > 0)
    .sort((a, b) => move(b) - move(a) || (a.name < b.name ? -1 : 1))
    .slice(0, SPEAKERS_SHOWN)
    .map(({ name, now, before }) => ({
      name,
      tokens: now.size,
      before: Number(before.value.toFixed(2)),
      after: Number(now.value.toFixed(2)),
    }));
}

const DUE_TO = "due to ";

/** For each kind of an error rate's errors, and each cause that the metric tells apart, how many more there are in the compared rows. */
function errorChangesOf({ score, earlier, pairing }: Comparison): Explanation["change"] {
  const [after, before] = (
    [
      [score, pairing?.rows],
      [earlier, pairing?.baselineRows],
    ] as const
  ).map(([side, rows]) => {
    const table = side?.measurement.rows?.table;
    if (!side?.rate || !table) return {};
    const totals = totalOf(table, rows);
    const parts = errorsDueTo(side, totals).map(([name, errors]) => [DUE_TO + name, errors]);
    return { ...countsFrom(side.rate, totals), ...Object.fromEntries(parts) };
  });
  const kinds = [...(score.rate?.errors ?? []), ...Object.keys(after).filter((name) => name.startsWith(DUE_TO))];
  return Object.fromEntries(kinds.map((kind) => [kind, tidied(after[kind] - (before[kind] ?? 0))]));
}

interface Texts {
  confusions: Explanation["confusions"];
  of(row: number): Partial<ChangedUtterance> | undefined;
}

function alignedTexts(score: Score, earlier: Score, { rises }: RowLosses, pairing: Pairing, worst: number[]): Texts {
  const { oldRowOf } = pairing;
  const compared = comparedRows(pairing);
  const then = readSide(
    earlier,
    compared.before,
    worst.map((row) => oldRowOf[row]),
  );
  // With no old errors to set against them, only those of the rows that got worse are news.
  const now = readSide(score, then ? compared.now : Uint8Array.from(rises, (rise) => Number(rise > 0)), worst);
  const oldErrors = earlier.rate && allErrorsOf(earlier.measurement);
  return {
    confusions: now ? newConfusions(now.confusions, then?.confusions) : [],
    of(row: number): Partial<ChangedUtterance> | undefined {
      const [after, old] = [now?.alignments.get(row), oldRowOf[row]];
      const wasRight = oldErrors ? oldErrors[old] === 0 : then !== undefined && !then.alignments.has(old);
      return after && excerpt(after, wasRight ? "no errors" : then?.alignments.get(old), score.metric.unit ?? "word");
    },
  };
}

function plainTexts(score: Score, earlier: Score, oldRowOf: Int32Array, worst: number[]): Texts {
  const [now, then] = [
    detailsOf(score, worst),
    detailsOf(
      earlier,
      worst.map((row) => oldRowOf[row]),
    ),
  ];
  return {
    confusions: [],
    of(row: number): Partial<ChangedUtterance> | undefined {
      const detail = now.get(row);
      const [old, paired] = [then.get(oldRowOf[row]), detail].map((each) => pairsIn(each)?.map(pairText).join(", "));
      if (paired !== undefined) return { texts: { old: startOf(old), new: startOf(paired) } };
      return (
        detail && {
          texts: { ref: startOf(detail.ref), old: startOf(then.get(oldRowOf[row])?.hyp), new: startOf(detail.hyp) },
        }
      );
    },
  };
}

/** What lies behind a change. Undefined unless both sides have numbers for each row. */
export function explain(comparison: Comparison, showsTranscripts: boolean): Explanation | undefined {
  const { score, earlier, pairing } = comparison;
  const [losses, rows] = [comparison.change && rowLossesOf(comparison), score.measurement.rows];
  const oldRowOf = losses?.oldRowOf;
  if (!earlier || !losses || !oldRowOf || !pairing || !rows) return undefined;
  const { above: worse, below: better, worst } = worstRows(losses.rises, rows.utterances.ids);
  const readTexts = (): Texts =>
    rows.editsPath ? alignedTexts(score, earlier, losses, pairing, worst) : plainTexts(score, earlier, oldRowOf, worst);
  const texts = showsTranscripts && worse > 0 ? readTexts() : undefined;

  const changed = (row: number): ChangedUtterance => {
    const [before, after] = [rowFigures(earlier, oldRowOf[row]), rowFigures(score, row)];
    const figures = after.errors
      ? { tokens: after.size, errorsBefore: sumOf(before.errors ?? []), errorsAfter: sumOf(after.errors) }
      : { valueBefore: before.value, valueAfter: after.value };
    return { id: rows.utterances.ids.at(row), ...figures, ...texts?.of(row) };
  };
  return {
    unit: score.metric.unit ?? "word",
    change: errorChangesOf(comparison),
    worse,
    better,
    worst: worst.map(changed),
    confusions: texts?.confusions ?? [],
    speakers: movedSpeakers(comparison),
  };
}
