import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import type { Comparison } from "../compare/comparison.js";
import { ROWS_MARK, rowsCsv } from "../report/rows-csv.js";
import { alsoOnExit } from "../support/cleanup.js";
import { exists, isFile, pathFrom, sizeOf } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";

/** A slip of the hand must not replace a manifest, so only an earlier file of rows is ever replaced. */
async function refuseOtherFile(path: string, shownAs: string): Promise<void> {
  if (!/\.csv$/i.test(path)) throw new InputError(`--rows writes a CSV. End ${shownAs} in .csv.`);
  if (!exists(path)) return;
  if (isFile(path) && (sizeOf(path) === 0 || (await text(createReadStream(path, { end: 99 }))).startsWith(ROWS_MARK)))
    return;
  throw new InputError(`Cannot write ${shownAs}: it exists, and --rows did not write it. Name another file.`);
}

/** Writes the file of `--rows` under another name, and then has `publish` put the other results in place before it. */
export async function withRowsFile(
  typed: string,
  comparisons: readonly Comparison[],
  { root, redactor }: Host,
  publish: () => string[],
): Promise<string[]> {
  const path = pathFrom(root, typed);
  await refuseOtherFile(path, shownPath(root, path));
  const spool = new Spool(path, shownPath(root, path));
  const discard = alsoOnExit(() => spool.discard());
  try {
    for (const piece of rowsCsv(comparisons, redactor)) spool.write(piece);
    const files = publish();
    spool.publish();
    return [...files, path];
  } finally {
    discard();
  }
}
