import type { Comparison, Slice } from "../../compare/comparison.js";
import { topConfusions } from "../../compare/explain/top-confusions.js";
import { lengthGroups, referenceLengths } from "../../compare/length-groups.js";
import type { RowLosses } from "../../compare/row-losses.js";
import { rowFigures, rowLossesOf } from "../../compare/row-losses.js";
import type { Utterances } from "../../inputs/utterances.js";
import { SPEAKER } from "../../inputs/utterances.js";
import type { Result } from "../../run/stored/report.js";
import { tidied } from "../../support/numbers.js";
import type { Bar, Utterance, View } from "./data.js";
import { addTexts } from "./texts.js";

const MOST_UTTERANCES = 5000;
const MOST_SPEAKERS = 200;

/** Roughly what each takes in the page. */
const BYTES = { utterance: 150, word: 6, character: 1.5, error: 6, texts: 500 };

/** Of the rows that hurt the score or did, those that got worse by most come first, then those that hurt most. */
function worstRows({ losses, rises }: RowLosses): { worst: number[]; withErrors: number } {
  const faulty = new Uint32Array(losses.length)
    .map((_, row) => row)
    .filter((row) => losses[row] > 0 || rises[row] !== 0);
  const most = losses.reduce((largest, loss) => Math.max(largest, loss), 0) || 1;
  const badness = (row: number): number => rises[row] * 2 ** 26 + (losses[row] / most) * Math.min(1, most);
  // Sorting bare numbers first spares a million rows the comparison function.
  const least = Float64Array.from(faulty, badness).sort().at(-MOST_UTTERANCES) ?? Number.NEGATIVE_INFINITY;
  const above = [...faulty.filter((row) => badness(row) > least)].sort((a, b) => badness(b) - badness(a));
  const level = faulty.filter((row) => badness(row) === least).subarray(0, MOST_UTTERANCES - above.length);
  return { worst: [...above, ...level], withErrors: faulty.length };
}

function utteranceAt(
  { score, earlier }: Comparison,
  { ids, attributes }: Utterances,
  losses: RowLosses,
  row: number,
): Utterance {
  const speakers = attributes.get(SPEAKER);
  const old = losses.oldRowOf?.[row] ?? -1;
  return {
    id: ids.at(row),
    speaker: speakers?.names[speakers.ofRow[row]],
    now: rowFigures(score, row),
    before: earlier && old >= 0 ? rowFigures(earlier, old) : undefined,
    loss: Number(losses.losses[row].toPrecision(6)),
    rise: Number(losses.rises[row].toPrecision(6)),
  };
}

/** The worst utterances that fit in about `budget` bytes, and always the very worst. */
function listUtterances(
  comparison: Comparison,
  utterances: Utterances,
  losses: RowLosses,
  worst: number[],
  textBytes: (row: number) => number,
  budget: number,
): Map<number, Utterance> {
  const listed = new Map<number, Utterance>();
  let room = budget;
  for (const row of worst) {
    room -= BYTES.utterance + textBytes(row);
    if (room < 0 && listed.size > 0) break;
    listed.set(row, utteranceAt(comparison, utterances, losses, row));
  }
  return listed;
}

function barOf({ name, utterances, now, before }: Slice): Bar {
  const figure = (value: number | undefined): number | undefined =>
    Number.isFinite(value) ? tidied(Number(value)) : undefined;
  return { name, utterances, now: figure(now.value), before: figure(before?.value) };
}

/** Those that got worse by most come first or, with no baseline, the worst. */
function speakerBars(comparison: Comparison): Bar[] {
  const badness = ({ now = 0, before = 0 }: Bar): number => (comparison.higherIsBetter ? before - now : now - before);
  return comparison
    .slices(SPEAKER)
    .map(barOf)
    .sort((a, b) => badness(b) - badness(a) || (a.name < b.name ? -1 : 1));
}

/** Undefined for a result with no numbers for each utterance. */
export function buildView(
  comparison: Comparison,
  result: Result,
  showsText: boolean,
  budget: number,
): View | undefined {
  const { metric, measurement } = comparison.score;
  const { rows } = measurement;
  const losses = rowLossesOf(comparison);
  if (!rows?.table?.size || !(losses ?? comparison.samples)) return undefined;
  const unit = metric.unit ?? "word";
  const lengths = referenceLengths(comparison.score);
  const textBytes = (row: number): number => {
    if (!showsText) return 0;
    if (!lengths || !losses || !metric.unit) return BYTES.texts;
    return BYTES[unit] * lengths[row] + BYTES.error * (2 * losses.losses[row] - losses.rises[row]);
  };
  const { worst, withErrors } = losses ? worstRows(losses) : { worst: [], withErrors: 0 };
  const listed = losses
    ? listUtterances(comparison, rows.utterances, losses, worst, textBytes, budget)
    : new Map<number, Utterance>();
  const [speakers, byLength] = [speakerBars(comparison), lengthGroups(comparison)];
  return {
    rate: result.rate,
    higherIsBetter: comparison.higherIsBetter ?? false,
    isCompared: (losses?.oldRowOf ?? comparison.paired) !== undefined,
    text: showsText ? addTexts(comparison, losses?.oldRowOf, listed) : "hidden",
    confusions: showsText ? topConfusions(comparison, losses?.oldRowOf) : [],
    unit,
    sharesAlignments: Object.keys(measurement.rates).length > 1,
    speakers: speakers.slice(0, MOST_SPEAKERS),
    speakerCount: speakers.length,
    lengths: byLength ? comparison.slices(byLength).map(barOf) : [],
    utterances: [...listed.values()],
    withErrors,
  };
}
