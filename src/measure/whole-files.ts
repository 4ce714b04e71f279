import { join } from "node:path";
import type { Source } from "../config/plan.js";
import { Join } from "../inputs/join.js";
import type { InputPaths } from "../metrics/base-metric.js";
import { Spool } from "../support/spool.js";

/**
 * Paths for a metric that reads its files itself, and so may pair them up line by line.
 * Where they are not SCP files in one order, it gets copies in `folder` that are.
 */
export async function asScpFiles(
  sources: Record<string, Source>,
  inStep: boolean,
  root: string,
  folder: string,
): Promise<InputPaths> {
  const entries = Object.entries(sources);
  if (inStep && entries.every(([, { format }]) => format === "scp")) {
    return Object.fromEntries(entries.map(([name, { path }]) => [name, path]));
  }
  const copies = entries.map(([name]) => new Spool(join(folder, `${name}.scp`)));
  const files = await Join.open(Object.values(sources), { root });
  try {
    for (let rows = files.read(1000); rows !== undefined; rows = files.read(1000)) {
      const ids = rows.ids.strings();
      for (const [at, column] of rows.columns.entries()) {
        copies[at].write(
          column
            .strings()
            .map((text, row) => `${ids[row]} ${text.replace(/[\r\n]/g, " ")}\n`)
            .join(""),
        );
      }
    }
    for (const copy of copies) copy.publish();
  } finally {
    files.close();
    for (const copy of copies) copy.discard();
  }
  return Object.fromEntries(entries.map(([name], at) => [name, copies[at].path]));
}
