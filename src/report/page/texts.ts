import { DELETION, INSERTION, kindOf, positionOf } from "../../align/edits.js";
import type { Measurement } from "../../measure/run.js";
import type { Alignment } from "../../metrics/alignment.js";
import { readEdits, textOf, tokensIn } from "../../metrics/edits-file.js";
import type { Confusion, Side, Utterance, View } from "./data.js";
import { oldRowOf, type Rows } from "./rows.js";

const MOST_CONFUSIONS = 60;
/** A map holds 2^24 keys at most. A confusion that is first met after this many others is not a frequent one. */
const MOST_COUNTED = 1 << 21;

export function unitOf({ measurement, baseline }: Rows): View["unit"] {
  for (const path of [measurement.editsPath, baseline?.measurement.editsPath]) {
    for (const { unit } of path === undefined ? [] : readEdits(path)) return unit;
  }
  return "word";
}

/** The token on each side of every edit, empty at a gap. */
function errorTokens({ ref, hyp, unit, edits }: Alignment): { meant: string[]; said: string[] } {
  const [refTokens, hypTokens] = [ref, hyp].map((span) => {
    const text = unit === "character" ? textOf(span) : undefined;
    return text !== undefined && !/[\ud800-\udfff]/.test(text) ? text : tokensIn(span, unit);
  });
  const meant: string[] = [];
  const said: string[] = [];
  let shift = 0;
  for (const edit of edits.list.subarray(0, edits.count)) {
    const [kind, position] = [kindOf(edit), positionOf(edit)];
    meant.push(kind === INSERTION ? "" : (refTokens[position] ?? ""));
    said.push(kind === DELETION ? "" : (hypTokens[position + shift] ?? ""));
    shift += kind === INSERTION ? 1 : kind === DELETION ? -1 : 0;
  }
  return { meant, said };
}

interface Reading {
  sides: Map<number, Side>;
  /** By the two tokens, with a line end between them. */
  confusions: Map<string, number>;
}

/** One pass over a run's alignments. It keeps those of the listed rows. */
function read(
  { editsPath, utterances }: Measurement,
  isCounted: (row: number) => boolean,
  listed: ReadonlySet<number>,
): Reading | undefined {
  if (editsPath === undefined) return undefined;
  const reading: Reading = { sides: new Map(), confusions: new Map() };
  for (const alignment of readEdits(editsPath)) {
    const { id, ref, edits } = alignment;
    const row = utterances.ids.find(id.view, id.start, id.end);
    const { meant, said } = errorTokens(alignment);
    if (listed.has(row))
      reading.sides.set(row, { ref: textOf(ref), edits: [...edits.list.subarray(0, edits.count)], said });
    if (!isCounted(row)) continue;
    for (let index = 0; index < said.length; index++) {
      const key = `${meant[index]}\n${said[index]}`;
      const count = reading.confusions.get(key);
      if (count !== undefined || reading.confusions.size < MOST_COUNTED) reading.confusions.set(key, (count ?? 0) + 1);
    }
  }
  return reading;
}

/** The most frequent confusions, and those that grew most. */
function topConfusions(now: Reading, old: Reading | undefined): Confusion[] {
  const all = [...now.confusions].map(([key, count]) => ({
    key,
    count,
    rise: count - (old?.confusions.get(key) ?? 0),
  }));
  const top = (measure: "count" | "rise"): typeof all =>
    all.toSorted((a, b) => b[measure] - a[measure] || (a.key < b.key ? -1 : 1)).slice(0, MOST_CONFUSIONS);
  return [...new Set([...top("count"), ...(old ? top("rise") : [])])].map(({ key, count, rise }) => {
    const [meant, said] = key.split("\n");
    return { pair: [meant || null, said || null], now: count, before: old && count - rise };
  });
}

/** Gives the listed utterances, by row, their alignments, and counts the confusions of all. */
export function addText(rows: Rows, listed: Map<number, Utterance>): Pick<View, "text" | "confusions"> {
  const { measurement, baseline } = rows;
  const now = read(measurement, (row) => !baseline || baseline.compared[row] === 1, new Set(listed.keys()));
  if (!now) return { text: "missing", confusions: [] };
  const isCompared = new Uint8Array((baseline?.table.length ?? 0) / 4);
  for (let row = 0; row < rows.size; row++) if (oldRowOf(rows, row) >= 0) isCompared[oldRowOf(rows, row)] = 1;
  const oldRows = new Set([...listed.keys()].map((row) => oldRowOf(rows, row)).filter((row) => row >= 0));
  const old = baseline && read(baseline.measurement, (row) => isCompared[row] === 1, oldRows);
  for (const [row, utterance] of listed) {
    const [newSide, oldSide] = [now.sides.get(row), old?.sides.get(oldRowOf(rows, row))];
    // A file has no record of an utterance without errors, so its text comes from the other side.
    if (!newSide && !oldSide) continue;
    utterance.newSide = newSide ?? { edits: [], said: [] };
    if (!old || !utterance.before) continue;
    utterance.oldSide = oldSide ?? { edits: [], said: [] };
    if (oldSide && oldSide.ref === newSide?.ref) oldSide.ref = undefined;
  }
  return { text: old ? "both sides" : "new side", confusions: topConfusions(now, old) };
}
