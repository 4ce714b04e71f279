import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import * as z from "zod/mini";
import type { Utterances } from "../../inputs/utterances.js";
import { alignmentFile, detailsFile, editsFile } from "../../metrics/side-files.js";
import type { State } from "../../metrics/state.js";
import type { KeyedColumns, RowTable } from "../../metrics/table.js";
import { joinColumns } from "../../metrics/table-parts.js";
import { STATE_FILE, TEXT_STATE_FILE } from "../../plan/layout.js";
import { isFile, sizeOf } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { onFile } from "../../support/file-errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../../support/lfs.js";
import { mapValues } from "../../support/records.js";
import { ByteWriter } from "../../text/byte-writer.js";
import { StringTable } from "../../text/string-table.js";
import { measurementOf } from "../measurement.js";
import type { Measurement, MetricInfo, Run } from "../run.js";
import { decodeVarints, SIGNATURE, STATE_FORMAT } from "./encoding.js";
import { format1Schema, upgradeFormat1 } from "./format-1.js";
import { type Header, headerSchema, keysSchema, type StoredMeasurement, stateSchema } from "./header.js";

export const MAX_STORED_BYTES = 2 ** 30;
const MAX_JSON_BYTES = 256 << 20;
const NEWLINE = 10;

class Damaged extends Error {}

function present<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new Damaged();
  return value;
}

function parseJson<T extends z.ZodMiniType>(schema: T, bytes: Buffer): z.output<T> {
  try {
    present(bytes.length <= MAX_JSON_BYTES);
    return z.parse(schema, JSON.parse(bytes.toString()));
  } catch {
    throw new Damaged();
  }
}

function readWhole(path: string, shownAs: string): Buffer {
  if (sizeOf(path) <= MAX_STORED_BYTES) return onFile("read", shownAs, () => readFileSync(path));
  throw new InputError(`${shownAs} is larger than the limit of 1 GiB. Score the test sets in separate runs.`);
}

function splitFile(file: Buffer, shownAs: string): { header: Header; sections: Buffer[] } {
  const opening = file.toString("latin1", 0, 40);
  if (opening.startsWith(LFS_OPENING)) throw new InputError(`${shownAs} ${IS_LFS_POINTER}`);
  const format = Number.parseInt(opening.slice(SIGNATURE.length), 10);
  if (opening.startsWith(SIGNATURE) && format > STATE_FORMAT) {
    throw new InputError(
      `${shownAs} has format ${format}, from a later release of speech-measure. Upgrade to read it.`,
    );
  }
  const end = file.length - 4;
  present(
    opening.startsWith(`${SIGNATURE}${format}\n`) &&
      format > 0 &&
      crc32(file.subarray(0, end)) === file.readUInt32LE(end),
  );
  const headerStart = file.indexOf(NEWLINE) + 1;
  let at = file.indexOf(NEWLINE, headerStart) + 1;
  const line = file.subarray(headerStart, at);
  const header = format === 1 ? upgradeFormat1(parseJson(format1Schema, line)) : parseJson(headerSchema, line);
  const sections = header.sections.map((length) => {
    at += length;
    return file.subarray(at - length, at);
  });
  present(at === end);
  return { header, sections };
}

function idsIn(lines: Buffer, rows: number): StringTable {
  const padded = new ByteWriter(lines.length);
  padded.bytes.set(lines);
  const ids = new StringTable();
  for (let start = 0, at = 0; at < lines.length; at++) {
    if (lines[at] !== NEWLINE) continue;
    ids.addNew(padded.view, start, at);
    start = at + 1;
  }
  return present(ids.size === rows && ids.lines.length === lines.length && ids);
}

/** The text states and the edits files may have been left behind, or be those of another run. */
function decodeRun(folder: string, shownAs: string): Run {
  const { header, sections } = splitFile(readWhole(join(folder, STATE_FILE), shownAs), shownAs);
  const textPath = join(folder, TEXT_STATE_FILE);
  const text = header.textStates !== undefined && isFile(textPath) ? readWhole(textPath, textPath) : undefined;
  const textStates: State[] = text && crc32(text) === header.textStates ? parseJson(z.array(stateSchema), text) : [];
  const wholes = (section: number, count: number): Uint32Array =>
    present(decodeVarints(present(sections[section]), count));
  // A copy, since a section need not be aligned.
  const fixed = (section: number, bytes: number): ArrayBuffer =>
    new Uint8Array(present(sections[section]?.length === bytes && sections[section])).buffer;
  const doubles = (section: number, count: number): Float64Array => {
    const values = new Float64Array(fixed(section, 8 * count));
    return present(values.every(Number.isFinite) && values);
  };

  const allUtterances = header.utterances.map(({ rows, ids, attributes }): Utterances => {
    const decoded = mapValues(attributes, ({ names, ofRow: section }) => {
      const ofRow = wholes(section, rows);
      return present(ofRow.every((index) => index < names.length) && { names, ofRow });
    });
    return { ids: idsIn(present(sections[ids]), rows), attributes: new Map(Object.entries(decoded)) };
  });

  const keyedOf = (stored: NonNullable<StoredMeasurement["keyed"]>, size: number): KeyedColumns | undefined => {
    const keys =
      typeof stored.keys === "number" ? z.safeParse(keysSchema, textStates[stored.keys]?.keys).data : stored.keys;
    if (!keys) return undefined;
    const starts = wholes(stored.starts, size + 1);
    const slots = wholes(stored.slots, starts[size]);
    present(
      starts.every((start, row) => row === 0 || start >= starts[row - 1]) && slots.every((slot) => slot < keys.length),
    );
    return { names: stored.names, keys, starts, slots, values: doubles(stored.values, slots.length) };
  };

  const tableIn = ({ columns, keyed: storedKeyed }: StoredMeasurement, size: number): RowTable | undefined => {
    const keyed = storedKeyed && keyedOf(storedKeyed, size);
    if (columns.length === 0 || (storedKeyed && !keyed)) return undefined;
    const parts = columns.map(({ names, type, values }) => ({
      size,
      names,
      values: (type === "whole" ? wholes : doubles)(values, size * names.length),
    }));
    return { ...joinColumns(parts), keyed };
  };

  const decodeMeasurement = (metric: MetricInfo, stored: StoredMeasurement): Measurement => {
    const { testSet, scores, rates, doubts, tallies, sources } = stored;
    const utterances = present(allUtterances[stored.utterances]);
    const { size } = utterances.ids;
    const sideFile = (name: string, bytes: number | undefined): string | undefined =>
      [join(folder, testSet, name)].find((path) => isFile(path) && sizeOf(path) === bytes);
    return measurementOf(
      metric,
      { testSet, scores, rates, doubts },
      {
        utterances,
        digests: mapValues(stored.digests, (section) => new Uint32Array(fixed(section, 4 * size))),
        table: tableIn(stored, size),
        tallies,
        state: stored.textState === undefined ? stored.state : textStates[stored.textState],
        alignmentPath: sideFile(alignmentFile(metric.stem), stored.alignmentBytes),
        editsPath: sideFile(editsFile(metric.stem), stored.editsBytes),
        detailsPath: sideFile(detailsFile(metric.stem), stored.detailsBytes),
        sources: sources && mapValues(sources, (source) => ({ ...source, path: resolve(folder, source.path) })),
      },
    );
  };

  const metrics = header.metrics.map(({ measurements, ...info }) => ({
    ...info,
    measurements: measurements.map((stored) => decodeMeasurement(info, stored)),
  }));
  return { metrics, gates: header.gates, history: header.history ?? [] };
}

export const hasStoredRun = (folder: string): boolean => isFile(join(folder, STATE_FILE));

/** Reads back the run that was written to an output folder. */
export function readRun(folder: string, shownFolder: string): Run {
  const shownAs = `${shownFolder}/${STATE_FILE}`;
  try {
    return decodeRun(folder, shownAs);
  } catch (error) {
    if (!(error instanceof Damaged)) throw error;
    throw new InputError(
      `${shownAs} is damaged, or was not written by speech-measure. Run again whatever wrote it, or copy it anew as a binary file.`,
    );
  }
}
