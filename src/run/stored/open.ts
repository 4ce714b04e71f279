import { readFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { METRICS_FILE, REPORT_FILE, STATE_FILE } from "../../plan/layout.js";
import { isFile, sizeOf } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { onFile } from "../../support/file-errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../../support/lfs.js";
import type { Run } from "../run.js";
import { hasSettings } from "../run.js";
import { hasStoredRun, readRun } from "./read.js";
import { summariseJson } from "./summaries.js";

/** The forms that a folder's results may be in, the fullest first. */
export const RESULT_FILES = [STATE_FILE, REPORT_FILE, METRICS_FILE];

const MAX_JSON_BYTES = 64 << 20;

function readJson(path: string, shownAs: string): unknown {
  if (sizeOf(path) > MAX_JSON_BYTES)
    throw new InputError(`${shownAs} is larger than the limit of 64 MiB for a report or a metrics.json.`);
  const text = new TextDecoder().decode(onFile("read", shownAs, () => readFileSync(path)));
  try {
    return JSON.parse(text);
  } catch {
    const remedy = text.startsWith(LFS_OPENING)
      ? `It ${IS_LFS_POINTER}`
      : "Pass a report.json or a metrics.json as it was written, or a run's folder.";
    throw new InputError(`${shownAs} is not JSON in UTF-8. ${remedy}`);
  }
}

const essenceOf = ({ metrics, gates }: Run): unknown => [
  gates,
  metrics.map(({ key, outputs, measurements }) => [
    key,
    measurements.map(({ testSet, scores, fingerprint }) => [
      testSet,
      outputs.map(({ name }) => scores[name]),
      fingerprint,
    ]),
  ]),
];

/** A state file, a report or a metrics.json. A report gets its rows from the state file beside it, if that is of the same run. */
export function readResultFile(path: string, shownAs: string): Run {
  const stored = (): Run => readRun(dirname(path), posix.dirname(shownAs));
  if (basename(path) === STATE_FILE) return stored();
  const summary = summariseJson(readJson(path, shownAs), shownAs);
  const full = hasSettings(summary) && hasStoredRun(dirname(path)) ? stored() : undefined;
  return full && isDeepStrictEqual(essenceOf(full), essenceOf(summary))
    ? { ...full, history: summary.history }
    : summary;
}

/** The results in a folder, in the first of these forms that it has. */
export function readResults(folder: string, shownAs: string, forms = RESULT_FILES): Run | undefined {
  const name = forms.find((file) => isFile(join(folder, file)));
  return name === undefined ? undefined : readResultFile(join(folder, name), `${shownAs}/${name}`);
}
