import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Join, type JoinOptions } from "../inputs/join.js";
import type { Source } from "../inputs/source.js";
import type { InputPaths } from "../metrics/metric.js";
import { isFile, sizeOf } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";
import { SPACE } from "../text/whitespace.js";

const HAS_SPACE = new RegExp(`[${SPACE}]`);
const MOST_COMPARED_BYTES = 256 << 20;

function areSame(one: string, other: string): boolean {
  const size = sizeOf(one);
  return (
    isFile(one) &&
    size === sizeOf(other) &&
    size <= MOST_COMPARED_BYTES &&
    readFileSync(one).equals(readFileSync(other))
  );
}

async function writeCopies(sources: Source[], options: JoinOptions, copies: Spool[]): Promise<void> {
  const files = await Join.open(sources, options);
  try {
    for (let rows = files.read(1000); rows !== undefined; rows = files.read(1000)) {
      const ids = rows.ids.strings();
      const spaced = ids.findIndex((id) => HAS_SPACE.test(id));
      if (spaced >= 0) {
        throw new InputError(
          `${shownPath(options.root, sources[0].path)}:${rows.lines[0][spaced]}: the id holds a space, and this metric reads SCP files, where the rest would be text. Use ids without spaces.`,
        );
      }
      for (const [at, column] of rows.columns.entries()) {
        const lines = column.strings().map((text, row) => `${ids[row]} ${text.replace(/[\r\n]/g, " ")}\n`);
        copies[at].write(lines.join(""));
      }
    }
    for (const copy of copies) copy.publish();
  } finally {
    files.close();
    for (const copy of copies) copy.discard();
  }
}

/**
 * Paths for a metric that reads its files itself, and so may pair them up line by line.
 * It gets plain SCP files in one order: copies in `folder`, or the originals where those are the same.
 */
export async function asScpFiles(
  sources: Record<string, Source>,
  options: JoinOptions,
  folder: string,
): Promise<InputPaths> {
  const entries = Object.entries(sources);
  const copies = entries.map(([name]) => new Spool(join(folder, `${name}.scp`)));
  if (entries.length > 0) await writeCopies(Object.values(sources), options, copies);
  return Object.fromEntries(
    entries.map(([name, { path }], at) => [name, areSame(path, copies[at].path) ? path : copies[at].path]),
  );
}
