import type { Utterances } from "../inputs/join.js";
import { AlignmentText } from "../metrics/alignment-text.js";
import { readEdits, writeEdits } from "../metrics/edits-file.js";
import type { Recording } from "../metrics/recorder.js";
import type { Measurement } from "../run/run.js";
import { joinArrays } from "../support/arrays.js";
import { InputError } from "../support/errors.js";
import { ByteWriter } from "../text/byte-writer.js";
import { StringTable } from "../text/string-table.js";

/** One shard's measurement of a metric on a test set. */
export interface Part {
  /** The shard's folder, for messages. */
  shard: string;
  measurement: Measurement;
}

function joinIds(parts: readonly Part[]): StringTable {
  const ids = new StringTable();
  for (const { shard, measurement } of parts) {
    const own = measurement.utterances.ids;
    for (let row = 0; row < own.size; row++) {
      if (ids.addNewFrom(own, row)) continue;
      const first = parts.find((part) => part.measurement.utterances.ids.findFrom(own, row) >= 0);
      throw new InputError(
        `${first?.shard} and ${shard} overlap: both have the id "${own.at(row)}" in ${measurement.testSet}. Each utterance must be in exactly one shard, under an id of its own.`,
      );
    }
  }
  return ids;
}

function joinSpeakers(parts: readonly Part[]): Utterances["speakers"] {
  const without = parts.filter(({ measurement }) => !measurement.utterances.speakers);
  if (without.length === parts.length) return undefined;
  if (without.length > 0) {
    const [{ shard, measurement }] = without;
    throw new InputError(
      `${shard} had no utt2spk for ${measurement.testSet}, but other shards did. Give one to all, or to none.`,
    );
  }
  const indexes = new Map<string, number>();
  const ofRows = parts.flatMap(({ measurement: { utterances } }) => {
    const moved = (utterances.speakers?.names ?? []).map(
      (name) => indexes.get(name) ?? indexes.set(name, indexes.size).size - 1,
    );
    return [utterances.speakers?.ofRow.map((speaker) => moved[speaker]) ?? new Uint32Array()];
  });
  return { names: [...indexes.keys()], ofRow: joinArrays(ofRows) };
}

export const joinUtterances = (parts: readonly Part[]): Utterances => ({
  ids: joinIds(parts),
  speakers: joinSpeakers(parts),
});

/** Plays a shard's per-utterance results into a recording, as if its rows were being scored. */
export function replay(measurement: Measurement, recording: Recording): void {
  const { counts, tallies, referenceDigests, hypothesisDigests, editsPath } = measurement;
  const none = { counts: [], tallies: {}, text: undefined, edits: undefined };
  recording.add({ ...none, counts: Object.entries(counts), tallies, referenceDigests, hypothesisDigests });
  if (editsPath === undefined || !recording.edits) return;
  const [text, edits] = [new AlignmentText(), new ByteWriter()];
  const flush = (): void => {
    recording.add({ ...none, text: text.out.written(), edits: edits.written() });
    text.out.length = 0;
    edits.length = 0;
  };
  for (const alignment of readEdits(editsPath)) {
    text.add(alignment);
    writeEdits(edits, alignment);
    if (edits.length > 1 << 18) flush();
  }
  flush();
}
