import { readFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RESULT_FILES } from "../../baseline/files.js";
import { subjectsOf } from "../../compare/score.js";
import type { FinishedRun } from "../../gate/baseline.js";
import { sizeOf } from "../../inputs/join.js";
import { STATE_FILE } from "../../plan/layout.js";
import { isFile } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { onFile } from "../../support/file-errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../../support/lfs.js";
import type { Run } from "../run.js";
import { hasStoredRun, readRun } from "./read.js";
import { summariseJson } from "./summaries.js";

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

const scoresOf = (run: Run): unknown[] =>
  subjectsOf(run).map(({ metric, output, testSet, value, digests }) => [
    metric.key,
    output.name,
    testSet,
    value,
    digests,
  ]);

/** A state file, a report or a metrics.json. A report gets its rows from the state file beside it, if that is of the same run. */
export function readResultFile(path: string, shownAs: string): FinishedRun {
  const stored = (): FinishedRun => ({ run: readRun(dirname(path), posix.dirname(shownAs)), settingsKnown: true });
  if (basename(path) === STATE_FILE) return stored();
  const summary = summariseJson(readJson(path, shownAs), shownAs);
  const full = summary.settingsKnown && hasStoredRun(dirname(path)) ? stored() : undefined;
  const isSameRun =
    full && isDeepStrictEqual([scoresOf(full.run), full.run.gates], [scoresOf(summary.run), summary.run.gates]);
  return isSameRun ? full : summary;
}

/** The results in a folder, in the first of these forms that it has. */
export function readResults(folder: string, shownAs: string, forms = RESULT_FILES): FinishedRun | undefined {
  const name = forms.find((file) => isFile(join(folder, file)));
  return name === undefined ? undefined : readResultFile(join(folder, name), `${shownAs}/${name}`);
}
