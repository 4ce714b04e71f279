import { join } from "node:path";
import { Join } from "../inputs/join.js";
import type { Source } from "../inputs/source.js";
import { EXTRA_ROWS, MISSING_ROWS } from "../metrics/runner.js";
import { REPORT_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import type { MeasuredRows, Run } from "../run/run.js";
import { testSetsOf } from "../run/run.js";
import { joinArrays } from "../support/arrays.js";
import { isFile, isInside } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { own } from "../support/records.js";
import type { StringTable } from "../text/string-table.js";
import { digestsOf } from "../text/tidy.js";
import { foldersWithScp } from "./files.js";
import type { OpenRequest, ScoringOptions } from "./request.js";
import { isPlan, planFromConfigs } from "./request.js";

// Files may have changed or been added since a folder was measured. Its results would then vouch for rows that they never saw.

/** What inference calls the files of the usual inputs. */
const USUAL_FILES: Record<string, string[]> = { hyp: ["hyp.scp", "text.scp"], ref: ["ref.scp", "dataset/text.scp"] };

interface Digested {
  ids: StringTable;
  digests: Uint32Array;
}

async function digestRows(source: Source, root: string, foldIds: boolean): Promise<Digested> {
  const file = await Join.open([source], { root, foldIds, allowsEmpty: true });
  try {
    const parts: Uint32Array[] = [];
    for (let rows = file.read(4096); rows; rows = file.read(4096)) parts.push(digestsOf(rows.columns[0]));
    return { ids: file.utterances().ids, digests: joinArrays(parts) };
  } finally {
    file.close();
  }
}

/** Checks the results in one folder against files. */
class StaleCheck {
  private readonly read = new Map<string, Digested>();

  constructor(
    private readonly folder: string,
    private readonly root: string,
    private readonly plan: Plan | undefined,
  ) {}

  /** The files that an input may have been read from: as a shard recorded it, as the config binds it, or else the usual. */
  sourcesOf(input: string, key: string, testSet: string, rows: MeasuredRows): Source[] {
    const isThere = ({ path }: Source): boolean => isFile(path);
    const recorded = [own(rows.sources ?? {}, input) ?? []].flat().filter(isThere);
    const { metrics = [], testSets = [] } = this.plan ?? {};
    const sources = testSets.find(({ name }) => name === testSet)?.sources;
    const boundBy = (entries: Plan["metrics"]): Source[] =>
      entries.flatMap(({ inputs = {} }) => sources?.get(own(inputs, input) ?? "") ?? []).filter(isThere);
    const usual = (own(USUAL_FILES, input) ?? []).map(
      (name): Source => ({ format: "scp", path: join(this.folder, testSet, name) }),
    );
    const choices = [
      recorded,
      boundBy(metrics.filter((metric) => metric.key === key)),
      [...usual.filter(isThere), ...boundBy(metrics)],
    ];
    return choices.find(({ length }) => length > 0) ?? [];
  }

  /** Whether any of the files, with its ids in either case, passes a test. */
  async someFile(sources: Source[], test: (file: Digested) => boolean): Promise<boolean> {
    for (const foldIds of [false, true]) {
      for (const source of sources) {
        const key = JSON.stringify([source, foldIds]);
        const file = this.read.get(key) ?? (await digestRows(source, this.root, foldIds));
        this.read.set(key, file);
        if (test(file)) return true;
      }
    }
    return false;
  }

  /** The first file that has changed since the run was measured. `answersFor` says which files count. */
  async changedFile(run: Run, answersFor: (path: string, rows: MeasuredRows) => boolean): Promise<string | undefined> {
    for (const { key, measurements, inputs, settings } of run.metrics) {
      for (const { testSet, rows } of measurements) {
        if (!rows) continue;
        const { ids } = rows.utterances;
        for (const [input, stored] of Object.entries(rows.digests)) {
          const sources = this.sourcesOf(input, key, testSet, rows).filter(({ path }) => answersFor(path, rows));
          // Under --missing, the references had more rows than were scored, or the hypotheses fewer.
          const isSystems = inputs.some(({ name, role }) => name === input && role === "system");
          const missing = rows.tallies[MISSING_ROWS] ?? 0;
          const [unscored, unwritten] =
            settings?.missing === "skip" ? [isSystems ? 0 : missing, 0] : [0, isSystems ? missing : 0];
          const extra = isSystems ? (rows.tallies[EXTRA_ROWS] ?? 0) : 0;
          const isSame = (file: Digested): boolean => {
            const same = file.digests.filter((digest, row) => digest === stored[ids.findFrom(file.ids, row)]).length;
            const unknown = file.digests.filter((_, row) => ids.findFrom(file.ids, row) < 0).length;
            return (
              unknown === unscored + extra &&
              same === file.digests.length - unknown &&
              same === stored.length - unwritten
            );
          };
          if (sources.length === 0 || (await this.someFile(sources, isSame))) continue;
          // One inference directory may serve each shard in turn, and then holds a later shard's utterances.
          const overlaps = (file: Digested): boolean => file.digests.some((_, row) => ids.findFrom(file.ids, row) >= 0);
          const [{ path }] = sources;
          if (isInside(this.folder, path)) return `its ${shownPath(this.folder, path)}`;
          if (!rows.sources || (await this.someFile(sources, overlaps))) return shownPath(this.root, path);
        }
      }
    }
    return undefined;
  }
}

function planOn(folder: string, today: Plan | ScoringOptions, host: Host): Plan | undefined {
  const plan =
    isPlan(today) || foldersWithScp(folder).length === 0
      ? undefined
      : orInputError(() => planFromConfigs(today, host, folder));
  return plan instanceof InputError ? undefined : plan;
}

async function staleness(
  run: Run,
  folder: string,
  { host, today }: Pick<OpenRequest, "host" | "today">,
  answersFor: (path: string, rows: MeasuredRows) => boolean,
): Promise<string | undefined> {
  const withScp = foldersWithScp(folder);
  const plan = planOn(folder, today, host);
  const isTestSet = (name: string): boolean => plan?.testSets.some((testSet) => testSet.name === name) ?? true;
  const added = withScp.find((name) => !testSetsOf(run).includes(name) && isTestSet(name));
  if (added !== undefined) return `lack its test set ${added}`;
  if (
    run.metrics.some(({ measurements }) => measurements.some(({ testSet, rows }) => !rows && withScp.includes(testSet)))
  ) {
    return "have no state file, so they cannot be checked against its SCP files";
  }
  const file = await new StaleCheck(folder, host.root, plan).changedFile(run, answersFor);
  return file && `are not those of ${file}`;
}

/** A baseline answers for its own files only: a manifest that it shares with later runs may move on. */
export async function refuseStaleResults(run: Run, folder: string, request: OpenRequest): Promise<void> {
  const problem = await staleness(run, folder, request, (path) => request.as === "candidate" || isInside(folder, path));
  if (!problem) return;
  const shown = shownPath(request.host.root, folder);
  throw new InputError(
    `The results in ${shown} ${problem}. Measure it again, pass the --metrics_config that it was measured with, or pass ${shown}/${REPORT_FILE} to compare the results as they are.`,
  );
}

/** A shard answers for the files in its folder, and for those that it recorded if they are still there. */
export async function refuseStaleShard(
  run: Run,
  folder: string,
  request: Pick<OpenRequest, "host" | "today">,
): Promise<void> {
  const answersFor = (path: string, { sources = {} }: MeasuredRows): boolean =>
    isInside(folder, path) || Object.values(sources).some((source) => source.path === path);
  const problem = await staleness(run, folder, request, answersFor);
  if (problem)
    throw new InputError(
      `The results in ${shownPath(request.host.root, folder)} ${problem}. Measure that shard again.`,
    );
}
