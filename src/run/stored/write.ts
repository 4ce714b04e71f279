import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import type { Utterances } from "../../inputs/join.js";
import type { State } from "../../metrics/state.js";
import type { Measurement, Run } from "../run.js";
import { encodeVarints, SIGNATURE, STATE_FORMAT } from "./encoding.js";
import type { Header, StoredMeasurement } from "./header.js";

export interface StoredRun {
  /** The state file, in pieces. */
  state: Uint8Array[];
  /** The file of text states, if any metric has one. */
  text: string | undefined;
}

const isNumeric = (value: unknown): boolean =>
  typeof value === "number" || typeof value === "boolean" || (Array.isArray(value) && value.every(isNumeric));

function survivesJson(state: State): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(JSON.stringify(state)), state);
  } catch {
    return false;
  }
}

/** A run in its stored form. `withEdits` says whether its edits files are kept beside it. */
export function encodeRun(run: Run, withEdits: boolean): StoredRun {
  const sections: Uint8Array[] = [];
  const textStates: State[] = [];
  const tables: Utterances[] = [];

  // Metrics on the same files have the same digests.
  const section = (bytes: Uint8Array): number => {
    const known = sections.findIndex((other) => other.length === bytes.length && Buffer.compare(other, bytes) === 0);
    return known >= 0 ? known : sections.push(bytes) - 1;
  };
  const digests = (values: Uint32Array | undefined): number | undefined =>
    values && section(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));

  const storeMeasurement = (measurement: Measurement): StoredMeasurement => {
    const { testSet, scores, utterances, counts, tallies, editsPath } = measurement;
    const state = measurement.state && survivesJson(measurement.state) ? measurement.state : undefined;
    const holdsText = state !== undefined && !Object.values(state).every(isNumeric);
    return {
      testSet,
      scores,
      ...(holdsText ? { textState: textStates.push(state) - 1 } : { state }),
      utterances: tables.includes(utterances) ? tables.indexOf(utterances) : tables.push(utterances) - 1,
      counts: Object.fromEntries(
        Object.entries(counts).map(([output, table]) => [output, section(encodeVarints(table))]),
      ),
      referenceDigests: digests(measurement.referenceDigests),
      hypothesisDigests: digests(measurement.hypothesisDigests),
      tallies: Object.fromEntries(Object.entries(tallies).sort()),
      editsBytes: withEdits && editsPath !== undefined ? statSync(editsPath).size : undefined,
    };
  };

  const metrics = run.metrics.map(({ key, name, stem, builtIn, outputs, settings, measurements }) => ({
    key,
    name,
    stem,
    builtIn,
    outputs,
    settings,
    measurements: measurements.map(storeMeasurement),
  }));
  const utterances = tables.map(({ ids, speakers }) => ({
    rows: ids.size,
    ids: section(ids.lines),
    speakers: speakers && { names: speakers.names, ofRow: section(encodeVarints(speakers.ofRow)) },
  }));
  const text = textStates.length > 0 ? JSON.stringify(textStates) : undefined;
  const header: Header = {
    gates: run.gates,
    metrics,
    utterances,
    sections: sections.map(({ length }) => length),
    textStates: text === undefined ? undefined : crc32(text),
  };
  const pieces = [
    Buffer.from(`${SIGNATURE}${STATE_FORMAT}\n${JSON.stringify(header)}\n`),
    ...sections.filter(({ length }) => length > 0),
  ];
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(pieces.reduce((sum, piece) => crc32(piece, sum), 0));
  return { state: [...pieces, checksum], text };
}
