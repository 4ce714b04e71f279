import { join } from "node:path";
import { scpFilesIn } from "../../config/test-sets.js";
import { Join } from "../../inputs/join.js";
import type { Run } from "../../measure/run.js";
import { joinArrays } from "../../support/arrays.js";
import { InputError } from "../../support/errors.js";
import { shownPath } from "../../support/paths.js";
import { survey } from "../../text/survey.js";
import { tidy } from "../../text/tidy.js";

/** What inference calls its output. */
const USUAL = ["hyp.scp", "text.scp"];

async function digestsIn(path: string, root: string): Promise<Uint32Array> {
  const file = await Join.open([{ format: "scp", path }], { root });
  try {
    const parts: Uint32Array[] = [];
    for (let rows = file.read(4096); rows; rows = file.read(4096)) {
      parts.push(survey(tidy(rows.columns[0]).column).digests.slice());
    }
    return joinArrays(parts).sort();
  } finally {
    file.close();
  }
}

/** Inference may have run again since a folder was measured. Its results would then vouch for hypotheses that they never saw. */
export async function refuseStaleResults({ metrics }: Run, folder: string, root: string): Promise<void> {
  const read = new Map<string, Uint32Array>();
  const holds = async (path: string, digests: Uint32Array): Promise<boolean> => {
    const found = read.get(path) ?? (await digestsIn(path, root));
    read.set(path, found);
    return found.length === digests.length && found.every((digest, at) => digest === digests[at]);
  };
  for (const { testSet, hypothesisDigests } of metrics.flatMap(({ measurements }) => measurements)) {
    const names = scpFilesIn(join(folder, testSet));
    const usual = names.filter((name) => USUAL.includes(name));
    if (!hypothesisDigests || usual.length === 0) continue;
    const digests = hypothesisDigests.toSorted();
    let isCurrent = false;
    for (const name of new Set([...usual, ...names])) isCurrent ||= await holds(join(folder, testSet, name), digests);
    if (isCurrent) continue;
    const shown = shownPath(root, folder);
    throw new InputError(
      `The results in ${shown} are not those of its ${testSet}/${usual[0]}. Measure it again, or pass ${shown}/report.json to compare the results as they are.`,
    );
  }
}
