import { DELETION, editAt, INSERTION, kindOf, positionOf } from "../../align/edits.js";
import type { Comparison } from "../../compare/comparison.js";
import { allErrorsOf, detailsOf } from "../../compare/explain/side.js";
import type { Score } from "../../compare/score.js";
import type { Alignment } from "../../metrics/alignment.js";
import { readEdits, rowFinder, textOf, tokensIn } from "../../metrics/edits-file.js";
import type { Measurement } from "../../run/run.js";
import { clipped } from "../../text/display.js";
import { gapOf, type Side, type Utterance, type View } from "./data.js";
import { timelineOf } from "./timeline.js";

/** The page shows no more of a text that is not aligned. */
const LONGEST_TEXT = 2000;
/** Once a view's timelines have this many starts and ends, about 1 MB, the further rows get none. */
const MOST_STEPS = 200_000;

function sideOf({ ref, hyp, unit, edits }: Alignment): Side {
  const text = unit === "character" ? textOf(hyp) : undefined;
  // Without surrogates, a string is already a list of its characters.
  const hypTokens = text === undefined || /[\ud800-\udfff]/.test(text) ? tokensIn(hyp, unit) : text;
  const steps: number[] = [];
  const said: string[] = [];
  for (let index = 0, last = 0, shift = 0; index < edits.count; index++) {
    const kind = kindOf(edits.list[index]);
    const position = positionOf(edits.list[index]);
    steps.push(editAt(position - last, kind));
    last = position;
    if (kind === DELETION) shift--;
    else said.push(hypTokens[position + shift]);
    if (kind === INSERTION) shift++;
  }
  return { ref: textOf(ref), steps, said: said.join(gapOf(unit)) };
}

/** A row whose record is missing, or disagrees with its counts, gets no side: it must not look free of errors. */
function sidesOf(measurement: Measurement, rows: number[]): Map<number, Side> {
  const { editsPath, utterances } = measurement.rows ?? {};
  const allErrors = allErrorsOf(measurement);
  if (editsPath === undefined || !utterances || !allErrors) return new Map();
  const errors = new Map(rows.map((row) => [row, allErrors[row]]));
  const sides = new Map<number, Side>();
  for (const [row, count] of errors) if (count === 0) sides.set(row, { steps: [], said: "" });
  // A metric of labels aligns, but has no counts of errors to check against.
  const hasCounts = Object.keys(measurement.rates).length > 0;
  const rowOf = rowFinder(utterances.ids);
  for (const alignment of readEdits(editsPath)) {
    const { id, edits } = alignment;
    const row = rowOf(id);
    if (hasCounts ? errors.get(row) === edits.count : errors.has(row)) sides.set(row, sideOf(alignment));
  }
  return sides;
}

type Listed = Map<number, Utterance>;

function addAlignments(
  score: Score,
  earlier: Score | undefined,
  oldRowOf: (row: number) => number,
  listed: Listed,
): void {
  const newSides = sidesOf(score.measurement, [...listed.keys()]);
  const oldSides =
    earlier &&
    sidesOf(
      earlier.measurement,
      [...listed.keys()].map(oldRowOf).filter((row) => row >= 0),
    );
  for (const [row, utterance] of listed) {
    const [newSide, oldSide] = [newSides.get(row), oldSides?.get(oldRowOf(row))];
    // Only utterances with errors have their text kept, so that of a faultless side comes from the other.
    const ref = newSide?.ref ?? oldSide?.ref;
    if (!newSide || ref === undefined) continue;
    utterance.newSide = { ...newSide, ref };
    utterance.oldSide = oldSide?.ref === ref ? { ...oldSide, ref: undefined } : oldSide;
  }
}

function addDetails(score: Score, earlier: Score | undefined, oldRowOf: (row: number) => number, listed: Listed): void {
  const [now, then] = [
    detailsOf(score, listed.keys()),
    earlier && detailsOf(earlier, [...listed.keys()].map(oldRowOf)),
  ];
  const start = (text: string | undefined): string | undefined => text && clipped(text, LONGEST_TEXT);
  let steps = 0;
  for (const [row, utterance] of listed) {
    const [detail, old] = [now.get(row), then?.get(oldRowOf(row))];
    if (!detail) continue;
    utterance.texts = { ref: start(detail.ref), old: start(old?.hyp), new: start(detail.hyp) };
    utterance.timeline = steps < MOST_STEPS ? timelineOf(detail, old) : undefined;
    for (const lane of utterance.timeline?.groups.flat() ?? []) steps += lane.steps.length;
  }
}

/** Gives the listed utterances, by row, their alignments or their plain texts. Returns which sides have any. */
export function addTexts(
  { score, earlier }: Comparison,
  oldRows: Int32Array | undefined,
  listed: Listed,
): View["text"] {
  const hasText = (side: Score | undefined): boolean =>
    !!(side?.measurement.rows?.editsPath ?? side?.measurement.rows?.detailsPath);
  if (!hasText(score)) return "missing";
  const compared = oldRows && earlier;
  const add = score.measurement.rows?.editsPath ? addAlignments : addDetails;
  add(score, compared, (row) => oldRows?.[row] ?? -1, listed);
  return hasText(compared) ? "both sides" : "new side";
}
