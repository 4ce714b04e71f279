import { closeSync, openSync, readSync } from "node:fs";
import type { Attribute, Utterances } from "../inputs/utterances.js";
import { attributeFile } from "../inputs/utterances.js";
import { AlignmentText } from "../metrics/alignment-text.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import { readEdits } from "../metrics/edits-file.js";
import type { Rate } from "../metrics/rate.js";
import { COUNT_NAMES } from "../metrics/rate.js";
import type { Recorder } from "../metrics/recorder.js";
import type { RowTable } from "../metrics/table.js";
import type { MeasuredRows, Measurement } from "../run/run.js";
import { joinArrays } from "../support/arrays.js";
import { sizeOf } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import type { Spool } from "../support/spool.js";
import { StringTable } from "../text/string-table.js";

/** One shard's measurement of a metric on a test set. */
export interface Part {
  /** The shard's folder, for messages. */
  shard: string;
  measurement: Measurement;
  rows: MeasuredRows;
}

function joinIds(parts: readonly Part[]): StringTable {
  const ids = new StringTable();
  for (const { shard, measurement, rows } of parts) {
    const added = rows.utterances.ids;
    for (let row = 0; row < added.size; row++) {
      if (ids.addNewFrom(added, row)) continue;
      const first = parts.find((part) => part.rows.utterances.ids.findFrom(added, row) >= 0);
      throw new InputError(
        `${first?.shard} and ${shard} overlap: both have the id "${added.at(row)}" in ${measurement.testSet}. Each utterance must be in exactly one shard, under an id of its own.`,
      );
    }
  }
  return ids;
}

function joinAttribute(name: string, parts: readonly Part[]): Attribute {
  const indexes = new Map<string, number>();
  const ofRows = parts.map(({ shard, measurement, rows }) => {
    const attribute = rows.utterances.attributes.get(name);
    if (!attribute) {
      throw new InputError(
        `${shard} had no ${attributeFile(name)} for ${measurement.testSet}, but other shards did. Give one to all, or to none.`,
      );
    }
    const moved = attribute.names.map((value) => indexes.get(value) ?? indexes.set(value, indexes.size).size - 1);
    return attribute.ofRow.map((index) => moved[index]);
  });
  return { names: [...indexes.keys()], ofRow: joinArrays(ofRows) };
}

export function joinUtterances(parts: readonly Part[]): Utterances {
  const names = new Set(parts.flatMap(({ rows }) => [...rows.utterances.attributes.keys()]));
  return { ids: joinIds(parts), attributes: new Map([...names].map((name) => [name, joinAttribute(name, parts)])) };
}

/** An error rate's four counts a row, as `sink.counts` took them. */
function countsIn(table: RowTable, { prefix = "" }: Rate): Uint32Array {
  const columns = COUNT_NAMES.map((name) => table.names.indexOf(prefix + name));
  const width = table.names.length;
  return new Uint32Array(4 * table.size).map((_, at) => table.values[(at >> 2) * width + columns[at & 3]]);
}

/** Far more than the lines of totals that end an alignment file. */
const TAIL_BYTES = 4096;

/** The length of an alignment file without its totals. Each alignment ends in a blank line. */
function lengthOfAlignments(path: string): number {
  const start = Math.max(0, sizeOf(path) - TAIL_BYTES);
  const tail = Buffer.alloc(TAIL_BYTES);
  const file = onFile("read", path, () => openSync(path, "r"));
  try {
    readSync(file, tail, 0, TAIL_BYTES, start);
  } finally {
    closeSync(file);
  }
  const end = tail.lastIndexOf("\n\n");
  return end < 0 ? 0 : start + end + 2;
}

/** For a shard that came without its alignment file, as from the Action. */
function layOut(editsPath: string, spool: Spool): void {
  const text = new AlignmentText();
  const flush = (): void => {
    spool.write(text.out.written());
    text.out.length = 0;
  };
  for (const alignment of readEdits(editsPath)) {
    text.add(alignment);
    if (text.out.length > 1 << 18) flush();
  }
  flush();
}

/** Plays a shard's rows into a recorder, as if they were being scored. */
export function replay({ measurement, rows }: Part, metric: BaseMetric, recorder: Recorder): void {
  const { table, digests, tallies, alignmentPath, editsPath, detailsPath } = rows;
  const { text, edits, details } = recorder.spools;
  recorder.add({ digests, tallies });
  if (table && metric.rowProtocol()) recorder.add({ tables: [table] });
  else if (table)
    recorder.add({
      counts: Object.entries(measurement.rates).map(([output, rate]) => [output, countsIn(table, rate)]),
    });
  if (text && alignmentPath) text.copy(alignmentPath, lengthOfAlignments(alignmentPath));
  else if (text && editsPath) layOut(editsPath, text);
  if (editsPath) edits?.copy(editsPath);
  if (detailsPath) details?.copy(detailsPath);
}
