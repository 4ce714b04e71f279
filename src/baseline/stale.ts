import { join } from "node:path";
import { isSummary, testSetsOf } from "../compare/score.js";
import { Join } from "../inputs/join.js";
import { REPORT_FILE } from "../plan/layout.js";
import type { Plan, Source } from "../plan/plan.js";
import type { Measurement, Run } from "../run/run.js";
import { joinArrays } from "../support/arrays.js";
import { isFile, isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { StringTable } from "../text/string-table.js";
import { digestsOf } from "../text/tidy.js";
import { foldersWithScp } from "./files.js";
import { type BaselineRequest, isPlan, orInputError, planFromConfigs } from "./request.js";

/** The inputs that results keep digests of, and what inference calls their files. */
const INPUTS = [
  { input: "hyp", stored: "hypothesisDigests", usual: ["hyp.scp", "text.scp"] },
  { input: "ref", stored: "referenceDigests", usual: ["ref.scp", "dataset/text.scp"] },
] as const;
type Input = (typeof INPUTS)[number];

interface Digested {
  ids: StringTable;
  digests: Uint32Array;
}

async function digestRows(source: Source, root: string, foldIds: boolean): Promise<Digested> {
  const file = await Join.open([source], { root, foldIds });
  try {
    const parts: Uint32Array[] = [];
    for (let rows = file.read(4096); rows; rows = file.read(4096)) {
      parts.push(digestsOf(rows.columns[0]));
    }
    return { ids: file.utterances().ids, digests: joinArrays(parts) };
  } finally {
    file.close();
  }
}

function areSameRows({ ids, digests }: Digested, { utterances }: Measurement, stored: Uint32Array): boolean {
  return (
    digests.length === stored.length &&
    digests.every((digest, row) => digest === stored[utterances.ids.findFrom(ids, row)])
  );
}

/** Results do not say which file they read. It is the one that the config binds or, failing that, one of the usual. */
function sourcesOf({ input, usual }: Input, key: string, testSet: string, folder: string, plan?: Plan): Source[] {
  const { metrics = [], testSets = [] } = plan ?? {};
  const sources = testSets.find(({ name }) => name === testSet)?.sources;
  const boundBy = (entries: Plan["metrics"]): Source[] =>
    entries.flatMap(({ inputs }) => sources?.get(inputs?.[input] ?? "") ?? []).filter(({ path }) => isFile(path));
  const bound = boundBy(metrics.filter((metric) => metric.key === key));
  if (bound.length > 0) return bound;
  const named = usual.map((name): Source => ({ format: "scp", path: join(folder, testSet, name) }));
  return [...named.filter(({ path }) => isFile(path)), ...boundBy(metrics)];
}

/**
 * Files may have changed or been added since a folder was measured. Its results would then vouch for rows that they never saw.
 * A baseline answers for its own files only: a manifest that it shares with later runs may move on.
 */
export async function refuseStaleResults(
  run: Run,
  folder: string,
  { host, today }: BaselineRequest,
  side: "baseline" | "candidate",
): Promise<void> {
  const withScp = foldersWithScp(folder);
  if (withScp.length === 0) return;
  const { root } = host;
  const planned = isPlan(today) ? undefined : orInputError(() => planFromConfigs(today, host, folder));
  const plan = planned instanceof InputError ? undefined : planned;
  const shown = shownPath(root, folder);
  const refusal = (problem: string): InputError =>
    new InputError(
      `The results in ${shown} ${problem}. Measure it again, pass the --metrics_config that it was measured with, or pass ${shown}/${REPORT_FILE} to compare the results as they are.`,
    );

  const measured = testSetsOf(run);
  const isTestSet = (name: string): boolean => plan?.testSets.some((testSet) => testSet.name === name) ?? true;
  const added = withScp.find((name) => !measured.includes(name) && isTestSet(name));
  if (added !== undefined) throw refusal(`lack its test set ${added}`);

  const read = new Map<string, Digested>();
  const holds = async (sources: Source[], measurement: Measurement, stored: Uint32Array): Promise<boolean> => {
    for (const foldIds of [false, true]) {
      for (const source of sources) {
        const key = JSON.stringify([source, foldIds]);
        const rows = read.get(key) ?? (await digestRows(source, root, foldIds));
        read.set(key, rows);
        if (areSameRows(rows, measurement, stored)) return true;
      }
    }
    return false;
  };
  for (const { key, measurements } of run.metrics) {
    for (const measurement of measurements) {
      const { testSet } = measurement;
      if (isSummary(measurement) && withScp.includes(testSet))
        throw refusal("have no state file, so they cannot be checked against its SCP files");
      for (const input of INPUTS) {
        const stored = measurement[input.stored];
        const sources = sourcesOf(input, key, testSet, folder, plan).filter(
          ({ path }) => side === "candidate" || isInside(folder, path),
        );
        if (!stored || sources.length === 0 || (await holds(sources, measurement, stored))) continue;
        const [{ path }] = sources;
        const file = isInside(folder, path) ? `its ${shownPath(folder, path)}` : shownPath(root, path);
        throw refusal(`are not those of ${file}`);
      }
    }
  }
}
