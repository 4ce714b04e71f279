import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import * as z from "zod/mini";
import { sizeOf, type Utterances } from "../../inputs/join.js";
import type { State } from "../../metrics/state.js";
import { editsFile, STATE_FILE, TEXT_STATE_FILE } from "../../plan/layout.js";
import { isFile } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { onFile } from "../../support/file-errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../../support/lfs.js";
import { ByteWriter } from "../../text/byte-writer.js";
import { StringTable } from "../../text/string-table.js";
import type { Measurement, Run } from "../run.js";
import { decodeVarints, SIGNATURE, STATE_FORMAT } from "./encoding.js";
import { type Header, headerSchema, type StoredMeasurement, stateSchema } from "./header.js";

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
    opening.startsWith(`${SIGNATURE}${STATE_FORMAT}\n`) && crc32(file.subarray(0, end)) === file.readUInt32LE(end),
  );
  const headerStart = file.indexOf(NEWLINE) + 1;
  let at = file.indexOf(NEWLINE, headerStart) + 1;
  const header = parseJson(headerSchema, file.subarray(headerStart, at));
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
  const numbers = (section: number, count: number): Uint32Array =>
    present(decodeVarints(present(sections[section]), count));

  const tables = header.utterances.map(({ rows, ids, speakers }): Utterances => {
    const ofRow = speakers && numbers(speakers.ofRow, rows);
    present(!speakers || ofRow?.every((speaker) => speaker < speakers.names.length));
    return {
      ids: idsIn(present(sections[ids]), rows),
      speakers: speakers && ofRow && { names: speakers.names, ofRow },
    };
  });

  const measurementOf = (stored: StoredMeasurement, stem: string): Measurement => {
    const { testSet, scores, tallies } = stored;
    const utterances = present(tables[stored.utterances]);
    const rows = utterances.ids.size;
    const digests = (section: number | undefined): Uint32Array | undefined =>
      section === undefined
        ? undefined
        : new Uint32Array(new Uint8Array(present(sections[section]?.length === 4 * rows && sections[section])).buffer);
    const edits = join(folder, testSet, editsFile(stem));
    return {
      testSet,
      scores,
      state: stored.textState === undefined ? stored.state : textStates[stored.textState],
      utterances,
      counts: Object.fromEntries(
        Object.entries(stored.counts).map(([output, section]) => [output, numbers(section, 4 * rows)]),
      ),
      referenceDigests: digests(stored.referenceDigests),
      hypothesisDigests: digests(stored.hypothesisDigests),
      tallies,
      editsPath: isFile(edits) && sizeOf(edits) === stored.editsBytes ? edits : undefined,
    };
  };

  const metrics = header.metrics.map(({ builtIn, outputs, measurements, ...rest }) => ({
    ...rest,
    builtIn,
    outputs: outputs.map(({ name, higherIsBetter }) => ({ name, higherIsBetter })),
    measurements: measurements.map((stored) => measurementOf(stored, rest.stem)),
  }));
  return { metrics, gates: header.gates };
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
