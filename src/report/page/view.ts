import { errorsAt, tokensAt } from "../../compare/pairing.js";
import { topConfusions } from "./confusions.js";
import type { ErrorCounts, Utterance, View } from "./data.js";
import { oldRowOf, type Rows } from "./rows.js";
import { lengthSlices, speakerSlices } from "./slices.js";
import { addAlignments, unitOf } from "./texts.js";

const MOST_UTTERANCES = 5000;
const MOST_SPEAKERS = 200;

/** Roughly what each takes in the page. */
const BYTES = { utterance: 120, word: 6, character: 1.5, error: 6 };

const errorCounts = (table: Uint32Array, row: number): ErrorCounts => [
  table[4 * row + 1],
  table[4 * row + 2],
  table[4 * row + 3],
];

function oldErrorsAt(rows: Rows, row: number): number {
  const old = oldRowOf(rows, row);
  return rows.baseline && old >= 0 ? errorsAt(rows.baseline.table, old) : 0;
}

/** Of the rows with errors, those that gained most first, then those that have most. */
function worstRows(rows: Rows): { worst: number[]; withErrors: number } {
  const faulty = new Uint32Array(rows.size)
    .map((_, row) => row)
    .filter((row) => errorsAt(rows.table, row) + oldErrorsAt(rows, row) > 0);
  const badness = (row: number): number => {
    const errors = errorsAt(rows.table, row);
    const rise = oldRowOf(rows, row) < 0 ? 0 : errors - oldErrorsAt(rows, row);
    return rise * 2 ** 26 + errors;
  };
  // Sorting bare numbers first spares a million rows the comparison function.
  const least = Float64Array.from(faulty, badness).sort().at(-MOST_UTTERANCES) ?? Number.NEGATIVE_INFINITY;
  const above = [...faulty.filter((row) => badness(row) > least)].sort((a, b) => badness(b) - badness(a));
  const level = faulty.filter((row) => badness(row) === least).subarray(0, MOST_UTTERANCES - above.length);
  return { worst: [...above, ...level], withErrors: faulty.length };
}

function utteranceAt(rows: Rows, row: number): Utterance {
  const { ids, speakers } = rows.measurement.utterances;
  const old = oldRowOf(rows, row);
  return {
    id: ids.at(row),
    speaker: speakers?.names[speakers.ofRow[row]],
    tokens: tokensAt(rows.table, row),
    now: errorCounts(rows.table, row),
    before: rows.baseline && old >= 0 ? errorCounts(rows.baseline.table, old) : undefined,
  };
}

/** Lists the worst utterances that fit in about `budget` bytes, and always the very worst. */
export function buildView(rows: Rows, showsText: boolean, budget: number): View {
  const unit = showsText ? unitOf(rows) : "word";
  const { worst, withErrors } = worstRows(rows);
  const listed = new Map<number, Utterance>();
  let room = budget;
  for (const row of worst) {
    const errors = errorsAt(rows.table, row) + oldErrorsAt(rows, row);
    room -= BYTES.utterance + (showsText ? BYTES[unit] * rows.lengthAt(row) + BYTES.error * errors : 0);
    if (room < 0 && listed.size > 0) break;
    listed.set(row, utteranceAt(rows, row));
  }
  const speakers = speakerSlices(rows);
  return {
    isCompared: rows.baseline !== undefined,
    text: showsText ? addAlignments(rows, listed) : "hidden",
    confusions: showsText ? topConfusions(rows) : [],
    unit,
    sharesAlignments: Object.keys(rows.measurement.counts).length > 1,
    speakers: speakers.slice(0, MOST_SPEAKERS),
    speakerCount: speakers.length,
    lengths: lengthSlices(rows),
    utterances: [...listed.values()],
    withErrors,
  };
}
