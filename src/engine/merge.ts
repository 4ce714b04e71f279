import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Utterances } from "../inputs/utterances.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import { Recorder, spoolsFor } from "../metrics/recorder.js";
import { builtInWithId } from "../metrics/registry.js";
import { FORMAT_1_ROWS, REVISED } from "../metrics/revised.js";
import { attempt, computeScores, conclude } from "../metrics/runner.js";
import type { State } from "../metrics/state.js";
import { WeightedMetric } from "../metrics/weighted-metric.js";
import { TEXT_STATE_FILE } from "../plan/layout.js";
import type { Measurement, MetricInfo, MetricRun, Run } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import { byCodePoint } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { Spool } from "../support/spool.js";
import { finishMeasurement } from "./finish.js";
import type { Entry } from "./instantiate.js";
import { joinUtterances, type Part, replay } from "./merge-rows.js";
import { withoutMissing } from "./missing.js";
import { builtInFrom, describeEntry } from "./signature.js";

export interface Shard {
  /** Its folder, for messages. */
  label: string;
  run: Run;
}

function refuseUnlike([first, ...others]: readonly Shard[]): void {
  const keysOf = ({ run }: Shard): string => run.metrics.map(({ key }) => key).join(", ");
  for (const other of others) {
    if (keysOf(first) !== keysOf(other)) {
      throw new InputError(
        `The shards have different metrics: ${first.label} has ${keysOf(first)}, and ${other.label} has ${keysOf(other)}. Measure all with the same config.`,
      );
    }
    for (const [at, metric] of first.run.metrics.entries()) {
      const differing = differingSettings(metric, other.run.metrics[at]);
      if (differing.length === 0) continue;
      throw new InputError(
        `${first.label} and ${other.label} measured ${metric.name} with different settings (${differing.join(", ")}). Measure all with the same config.`,
      );
    }
  }
}

async function refuseOtherConfig({ label, run }: Shard, entries: readonly Entry[], root: string): Promise<void> {
  for (const entry of entries) {
    const { key, name, settings = {}, builtIn } = await describeEntry(entry, root);
    const stored = run.metrics.find((metric) => metric.key === key);
    if (!stored)
      throw new InputError(
        `${entry.plan.origin}: ${label} has no results for ${name}. Measure the shards with this config.`,
      );
    // A built-in metric needs no model to merge, so the file may be absent here.
    const isAbsentFile = (setting: string): boolean =>
      builtIn !== undefined &&
      String(stored.settings?.[setting]).includes("sha256:") &&
      !String(settings[setting]).includes("sha256:");
    const differing = differingSettings({ builtIn, settings }, withoutMissing(stored)).filter(
      (setting) => !isAbsentFile(setting),
    );
    if (differing.length === 0) continue;
    throw new InputError(
      `${entry.plan.origin}: ${label} measured ${name} with other settings (${differing.join(", ")}). Measure the shards with this config.`,
    );
  }
}

/** Code comes from the config alone; stored results can only name a built-in class. */
async function metricFor(stored: MetricRun, entries: readonly Entry[]): Promise<BaseMetric> {
  const { key, name, builtIn } = stored;
  if (builtInWithId(builtIn)?.isProgram) {
    throw new InputError(
      `${name} cannot be merged: a ${builtIn} keeps no state. Run it once, over the whole test set.`,
    );
  }
  if (builtIn) return builtInFrom({ ...withoutMissing(stored), builtIn });
  const metric = entries.find(({ plan }) => plan.key === key)?.metric;
  if (!metric)
    throw new InputError(`${name} is a custom metric. To merge it, pass the --metrics_config that lists it.`);
  await attempt(metric, "prepare", () => metric.prepare());
  return metric;
}

/** A state is trusted only if it gives back its own shard's scores. */
async function stateOf(
  metric: BaseMetric,
  name: string,
  { shard, measurement: { scores }, rows: { state } }: Part,
): Promise<State> {
  const refusal = (reason: string): InputError => new InputError(`${name} cannot be merged: ${reason}`);
  if (state === undefined) {
    throw refusal(
      `its state is not in ${shard}. A state must be plain JSON, and one that holds text needs ${TEXT_STATE_FILE} too.`,
    );
  }
  if (Object.keys(state).length === 0) throw refusal("it registers no state. Keep what compute needs with addState.");
  metric.loadState(state);
  const again = await computeScores(metric).catch(() => ({}));
  if (isDeepStrictEqual(again, scores)) return state;
  throw refusal(`its saved state does not give the result of ${shard}. Keep all that compute needs with addState.`);
}

/** One shard's order if it has them all, else that of a directory scan. */
function testSetsOf(metrics: readonly MetricRun[]): string[] {
  const lists = metrics.map(({ measurements }) => measurements.map(({ testSet }) => testSet));
  const all = [...new Set(lists.flat())].sort(byCodePoint);
  return lists.find(({ length }) => length === all.length) ?? all;
}

/** Leaves the metric as if it had been given the rows of all the parts. */
async function loadParts(metric: BaseMetric, name: string, parts: Part[]): Promise<void> {
  if (metric instanceof WeightedMetric) {
    metric.reset();
    for (const { shard, rows } of parts) {
      if (!rows.table) throw new InputError(`${name} cannot be merged: its rows are not in ${shard}.`);
      metric.addRows(rows.table);
    }
    return;
  }
  const started = Object.entries(metric.mergeStates([])).find(
    ([, value]) => (typeof value === "number" ? value : Object.keys(value).length) !== 0,
  );
  if (started) {
    throw new InputError(
      `${name} cannot be merged: its state "${started[0]}" would count its initial value once for each shard. Start it at 0 or [].`,
    );
  }
  const states: State[] = [];
  for (const part of parts) states.push(await stateOf(metric, name, part));
  metric.loadState(metric.mergeStates(states));
}

function refuseMixedRules(name: string, parts: readonly Part[]): void {
  const older = parts.find(({ rows }) => rows.tallies[FORMAT_1_ROWS]);
  const newer = parts.find(({ rows }) => rows.digests[REVISED]);
  if (!older || !newer) return;
  throw new InputError(
    `${name} cannot be merged: ${newer.shard} has rows that this release scores by newer rules, and an earlier release measured ${older.shard}. Measure that shard again.`,
  );
}

async function mergeParts(
  metric: BaseMetric,
  info: MetricInfo,
  parts: Part[],
  utterances: Utterances,
  folder: string,
): Promise<Measurement> {
  const { testSet } = parts[0].measurement;
  refuseMixedRules(info.name, parts);
  await loadParts(metric, info.name, parts);
  const hasText = parts.every(({ rows }) => rows.editsPath ?? rows.detailsPath);
  const spool = (file: string): Spool | undefined => (hasText ? new Spool(join(folder, testSet, file)) : undefined);
  const recorder = new Recorder(metric, spoolsFor(metric, spool, spool));
  try {
    for (const part of parts) replay(part, metric, recorder);
    const scores = await conclude({ metric, recorder }, join(folder, testSet));
    return finishMeasurement({ info, metric, recorder, testSet, scores, utterances });
  } finally {
    recorder.discard();
  }
}

/** The run that scoring all the shards' rows at once would have given. Its artifacts go to `folder`. */
export async function mergeShards(
  shards: readonly Shard[],
  entries: readonly Entry[],
  root: string,
  folder: string,
): Promise<MetricRun[]> {
  refuseUnlike(shards);
  await refuseOtherConfig(shards[0], entries, root);
  const joined: { parts: Part[]; utterances: Utterances }[] = [];
  const utterancesOf = (parts: Part[]): Utterances => {
    const haveSameRows = (others: Part[]): boolean =>
      others.length === parts.length && others.every(({ rows }, at) => rows.utterances === parts[at].rows.utterances);
    const known = joined.find((earlier) => haveSameRows(earlier.parts));
    if (known) return known.utterances;
    const utterances = joinUtterances(parts);
    joined.push({ parts, utterances });
    return utterances;
  };
  const merged: MetricRun[] = [];
  for (const [at, stored] of shards[0].run.metrics.entries()) {
    const metric = await metricFor(stored, entries);
    const measurements: Measurement[] = [];
    for (const testSet of testSetsOf(shards.map(({ run }) => run.metrics[at]))) {
      const parts = shards.flatMap(({ label, run }) =>
        run.metrics[at].measurements.flatMap((measurement) =>
          measurement.testSet === testSet && measurement.rows
            ? { shard: label, measurement, rows: measurement.rows }
            : [],
        ),
      );
      measurements.push(await mergeParts(metric, stored, parts, utterancesOf(parts), folder));
    }
    merged.push({ ...stored, scoring: metric.rowProtocol()?.scoring(), measurements });
  }
  return merged;
}
