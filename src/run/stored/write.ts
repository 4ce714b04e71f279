import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import type { Utterances } from "../../inputs/utterances.js";
import type { State } from "../../metrics/state.js";
import type { KeyedColumns, RowTable } from "../../metrics/table.js";
import { isColumnValue } from "../../metrics/table.js";
import { sizeOf } from "../../support/disk.js";
import { mapValues } from "../../support/records.js";
import type { Measurement, Run } from "../run.js";
import { encodeVarints, rawBytes, SIGNATURE, STATE_FORMAT } from "./encoding.js";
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

export interface Storing {
  /** Whether the side files are kept beside the state file. */
  keepsSideFiles: boolean;
  /** How a shard's input files are written down. Without it they are not. */
  pathOf?(path: string): string;
}

/** A run in its stored form. */
export function encodeRun(run: Run, { keepsSideFiles, pathOf }: Storing): StoredRun {
  const sections: Uint8Array[] = [];
  const textStates: State[] = [];
  const allUtterances: Utterances[] = [];

  // Metrics on the same files have the same digests.
  const section = (bytes: Uint8Array): number => {
    const known = sections.findIndex((other) => other.length === bytes.length && Buffer.compare(other, bytes) === 0);
    return known >= 0 ? known : sections.push(bytes) - 1;
  };

  const storeColumns = ({ names, values }: RowTable): StoredMeasurement["columns"][number] =>
    values instanceof Uint32Array
      ? { names: [...names], type: "whole", values: section(encodeVarints(values)) }
      : { names: [...names], type: "double", values: section(rawBytes(values)) };

  const storeKeyed = (
    { names, keys, starts, slots, values }: KeyedColumns,
    isPublic: boolean,
  ): StoredMeasurement["keyed"] => ({
    names,
    keys: isPublic ? keys : textStates.push({ keys }) - 1,
    starts: section(encodeVarints(starts)),
    slots: section(encodeVarints(slots)),
    values: section(rawBytes(values)),
  });

  const storeMeasurement = (
    { testSet, scores, rates, doubts, rows }: Measurement,
    hasPublicKeys = false,
  ): StoredMeasurement => {
    if (!rows) throw new Error("Only a run that has its rows can be stored.");
    const { utterances, table, digests, tallies, sources } = rows;
    const state = rows.state && survivesJson(rows.state) ? rows.state : undefined;
    const isPublic = (value: unknown): boolean => isNumeric(value) || (hasPublicKeys && isColumnValue(value));
    const holdsText = state !== undefined && !Object.values(state).every(isPublic);
    const bytesIn = (path: string | undefined): number | undefined =>
      keepsSideFiles && path ? sizeOf(path) : undefined;
    if (!allUtterances.includes(utterances)) allUtterances.push(utterances);
    return {
      testSet,
      scores,
      ...(holdsText ? { textState: textStates.push(state) - 1 } : { state }),
      utterances: allUtterances.indexOf(utterances),
      columns: table ? [storeColumns(table)] : [],
      keyed: table?.keyed && storeKeyed(table.keyed, hasPublicKeys),
      rates,
      digests: mapValues(digests, (values) => section(rawBytes(values))),
      tallies: Object.fromEntries(Object.entries(tallies).sort()),
      doubts,
      alignmentBytes: bytesIn(rows.alignmentPath),
      editsBytes: bytesIn(rows.editsPath),
      detailsBytes: bytesIn(rows.detailsPath),
      sources: pathOf && sources && mapValues(sources, (source) => ({ ...source, path: pathOf(source.path) })),
    };
  };

  const metrics = run.metrics.map(
    ({ key, name, stem, builtIn, inputs, outputs, settings = {}, unit, hasPublicKeys, measurements }) => ({
      ...{ key, name, stem, builtIn, inputs, outputs, settings, unit, hasPublicKeys },
      measurements: measurements.map((measurement) => storeMeasurement(measurement, hasPublicKeys)),
    }),
  );
  const utterances = allUtterances.map(({ ids, attributes }) => ({
    rows: ids.size,
    ids: section(ids.lines),
    attributes: mapValues(Object.fromEntries(attributes), ({ names, ofRow }) => ({
      names,
      ofRow: section(encodeVarints(ofRow)),
    })),
  }));
  const text = textStates.length > 0 ? JSON.stringify(textStates) : undefined;
  const header: Header = {
    gates: run.gates,
    metrics,
    history: run.history,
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
