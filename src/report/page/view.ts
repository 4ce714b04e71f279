import type { Comparison, Slice } from "../../compare/comparison.js";
import { topConfusions } from "../../compare/explain/top-confusions.js";
import { lengthGroups, referenceLengths } from "../../compare/length-groups.js";
import type { RowLosses } from "../../compare/row-losses.js";
import { rowFigures, rowLossesOf } from "../../compare/row-losses.js";
import { groupsOf } from "../../compare/sample.js";
import type { Utterances } from "../../inputs/utterances.js";
import { tidied } from "../../support/numbers.js";
import type { Bar, Grouping, Utterance, View } from "./data.js";
import { keptRows, tallyOf } from "./kept-rows.js";
import { addTexts } from "./texts.js";

const MOST_SLICES = 200;

/** Roughly what each takes in the page. */
const BYTES = { utterance: 150, word: 6, character: 1.5, error: 6, texts: 500 };

function slicesOfRow(utterances: Utterances, row: number): string[] {
  return Array.from(utterances.attributes.keys(), (by) => {
    const groups = groupsOf(utterances, by);
    return groups?.nameAt(groups.ofRow?.[row] ?? row) ?? "";
  });
}

function utteranceAt({ score, earlier }: Comparison, all: Utterances, losses: RowLosses, row: number): Utterance {
  const old = losses.oldRowOf?.[row] ?? -1;
  return {
    id: all.ids.at(row),
    slices: slicesOfRow(all, row),
    now: rowFigures(score, row),
    before: earlier && old >= 0 ? rowFigures(earlier, old) : undefined,
    loss: Number(losses.losses[row].toPrecision(6)),
    rise: Number(losses.rises[row].toPrecision(6)),
  };
}

/** By row. */
function listUtterances(
  comparison: Comparison,
  all: Utterances,
  losses: RowLosses,
  showsText: boolean,
  budget: number,
): Map<number, Utterance> {
  const { unit } = comparison.score.metric;
  const lengths = referenceLengths(comparison.score);
  const textBytes = (row: number): number =>
    lengths && unit
      ? BYTES[unit] * lengths[row] + BYTES.error * (2 * losses.losses[row] - losses.rises[row])
      : BYTES.texts;
  const bytesOf = (row: number): number =>
    BYTES.utterance + slicesOfRow(all, row).join().length + (showsText ? textBytes(row) : 0);
  return new Map(keptRows(losses, bytesOf, budget).map((row) => [row, utteranceAt(comparison, all, losses, row)]));
}

function barOf({ name, utterances, now, before }: Slice): Bar {
  const figure = (value: number | undefined): number | undefined =>
    Number.isFinite(value) ? tidied(Number(value)) : undefined;
  return { name, utterances, now: figure(now.value), before: figure(before?.value) };
}

/** Slices that got worse by most come first or, with no baseline, the worst. Those with no value come last. Ranges keep their order. */
function groupingBy(comparison: Comparison, utterances: Utterances, name: string): Grouping {
  const badness = ({ now, before = 0 }: Bar): number =>
    now === undefined ? -Number.MAX_VALUE : comparison.higherIsBetter ? before - now : now - before;
  const slices = comparison.slices(name).map(barOf);
  if (!groupsOf(utterances, name)?.areRanges)
    slices.sort((a, b) => badness(b) - badness(a) || (a.name < b.name ? -1 : 1));
  return { name, slices: slices.slice(0, MOST_SLICES), count: slices.length };
}

/** Undefined for a result with no numbers for each utterance. */
export function buildView(comparison: Comparison, showsText: boolean, budget: number): View | undefined {
  const { metric, measurement } = comparison.score;
  const { rows } = measurement;
  const losses = rowLossesOf(comparison);
  if (!rows?.table?.size || !(losses ?? comparison.samples)) return undefined;
  const listed = losses
    ? listUtterances(comparison, rows.utterances, losses, showsText, budget)
    : new Map<number, Utterance>();
  const byLength = lengthGroups(comparison);
  return {
    higherIsBetter: comparison.higherIsBetter,
    isCompared: (losses?.oldRowOf ?? comparison.paired) !== undefined,
    text: showsText ? addTexts(comparison, losses?.oldRowOf, listed) : "hidden",
    confusions: showsText ? topConfusions(comparison, losses?.oldRowOf !== undefined) : [],
    unit: metric.unit ?? "word",
    sharesAlignments: Object.keys(measurement.rates).length > 1,
    groupings: Array.from(rows.utterances.attributes.keys(), (name) => groupingBy(comparison, rows.utterances, name)),
    lengths: byLength ? comparison.slices(byLength).map(barOf) : [],
    utterances: [...listed.values()],
    tally: losses && tallyOf(losses),
  };
}
