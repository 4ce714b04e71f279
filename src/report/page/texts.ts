import { DELETION, editAt, INSERTION, kindOf, positionOf } from "../../align/edits.js";
import { errorsAt } from "../../compare/pairing.js";
import type { Alignment } from "../../metrics/alignment.js";
import { readEdits, textOf, tokensIn } from "../../metrics/edits-file.js";
import type { Measurement } from "../../run/run.js";
import { gapOf, type Side, type Utterance, type View } from "./data.js";
import { oldRowOf, type Rows } from "./rows.js";

export function unitOf({ measurement, baseline }: Rows): View["unit"] {
  for (const path of [measurement.editsPath, baseline?.measurement.editsPath]) {
    for (const { unit } of path === undefined ? [] : readEdits(path)) return unit;
  }
  return "word";
}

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
function sidesOf({ editsPath, utterances, counts }: Measurement, rows: number[]): Map<number, Side> {
  if (editsPath === undefined) return new Map();
  const tables = Object.values(counts);
  const errors = new Map(rows.map((row) => [row, tables.reduce((sum, table) => sum + errorsAt(table, row), 0)]));
  const sides = new Map<number, Side>();
  for (const [row, count] of errors) if (count === 0) sides.set(row, { steps: [], said: "" });
  for (const alignment of readEdits(editsPath)) {
    const { id, edits } = alignment;
    const row = utterances.ids.find(id.view, id.start, id.end);
    if (errors.get(row) === edits.count) sides.set(row, sideOf(alignment));
  }
  return sides;
}

/** Gives the listed utterances, by row, their alignments. */
export function addAlignments(rows: Rows, listed: Map<number, Utterance>): View["text"] {
  const { measurement, baseline } = rows;
  if (measurement.editsPath === undefined) return "missing";
  const newSides = sidesOf(measurement, [...listed.keys()]);
  const oldRows = [...listed.keys()].map((row) => oldRowOf(rows, row)).filter((row) => row >= 0);
  const oldSides = baseline && sidesOf(baseline.measurement, oldRows);
  for (const [row, utterance] of listed) {
    const [newSide, oldSide] = [newSides.get(row), oldSides?.get(oldRowOf(rows, row))];
    // Only utterances with errors have their text kept, so that of a faultless side comes from the other.
    const ref = newSide?.ref ?? oldSide?.ref;
    if (!newSide || ref === undefined) continue;
    utterance.newSide = { ...newSide, ref };
    utterance.oldSide = oldSide?.ref === ref ? { ...oldSide, ref: undefined } : oldSide;
  }
  return baseline?.measurement.editsPath === undefined ? "new side" : "both sides";
}
