import { join, relative } from "node:path";
import type { Entry } from "../engine/instantiate.js";
import { readsOwnFiles } from "../engine/instantiate.js";
import { scorePlan } from "../engine/score-plan.js";
import type { Source } from "../inputs/source.js";
import { columnOf } from "../plan/names.js";
import type { Plan, TestSetPlan } from "../plan/plan.js";
import { inputsWithRole } from "../run/measurement.js";
import type { Run } from "../run/run.js";
import { counterpartOf } from "../run/run.js";
import { exists, isFile, isFolder, isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { own } from "../support/records.js";
import type { OpenRequest } from "./request.js";

/** A plan with its metrics built. */
export interface Scorable {
  plan: Plan;
  entries: readonly Entry[];
}

const systemBindings = ({ plan, metric }: Entry): string[] =>
  inputsWithRole(metric, "system").flatMap((name) => own(plan.inputs ?? {}, name) ?? []);

/**
 * Today's plan on another inference directory, with those of its test sets that are there.
 * A dataset column that the other directory lacks is read from today's.
 */
export function replan({ plan, entries }: Scorable, inferenceDir: string): Plan {
  const moved = (path: string): string | undefined =>
    isInside(plan.inferenceDir, path) ? join(inferenceDir, relative(plan.inferenceDir, path)) : undefined;
  const hypotheses = new Set(entries.flatMap(systemBindings));

  const sourceThere = (binding: string, source: Source): Source => {
    const path = moved(source.path);
    if (!hypotheses.has(binding)) return path && (!columnOf(binding) || exists(path)) ? { ...source, path } : source;
    if (path) return { ...source, path };
    // Today's hypotheses, compared with themselves, would always pass.
    throw new InputError(
      `The baseline cannot be scored again, since the hypotheses are read from ${shownPath(plan.root, source.path)}, outside the inference directory. Give an earlier run's output folder as the baseline.`,
    );
  };

  const testSets = plan.testSets.flatMap(({ name, sources, attributes }): TestSetPlan[] => {
    const there = new Map([...sources].map(([binding, source]) => [binding, sourceThere(binding, source)]));
    const hasFiles = [...there].some(([binding, { path }]) => path !== sources.get(binding)?.path && exists(path));
    if (!hasFiles && !isFolder(join(inferenceDir, name))) return [];
    const ownAttributes = [...attributes].flatMap(([key, source]) => {
      const path = moved(source.path) ?? source.path;
      return exists(path) ? [[key, { ...source, path }] as const] : [];
    });
    return [{ name, sources: there, attributes: new Map(ownAttributes) }];
  });
  return { ...plan, inferenceDir, testSets };
}

/** Scores a plan, and keeps nothing but what an explanation needs. */
export function scoreAside({ plan, entries }: Scorable, { scratch, host, pool }: OpenRequest): Promise<Run> {
  const folder = join(scratch, "scored");
  const request = { folder, textFolder: host.redactor.showsTranscripts ? folder : undefined, pool };
  return scorePlan({ ...plan, outputDir: folder, alignments: false }, entries, request);
}

/** A metric that reads none of the baseline's own output would give today's value again, and always pass. */
function hasOwnFiles(entry: Entry, { sources }: TestSetPlan, folder: string): boolean {
  const pathOf = (binding: string): string => sources.get(binding)?.path ?? "";
  const isOwn = (binding: string): boolean => isInside(folder, pathOf(binding));
  const bindings = Object.values(entry.plan.inputs ?? {});
  return bindings.map(pathOf).every(isFile) && bindings.some(isOwn) && systemBindings(entry).every(isOwn);
}

export const readsAudio = ({ metric }: Entry): boolean => metric.inputs.some(({ kind }) => kind === "audio");

/** The audio behind an old list may have been overwritten since. So may whatever a program reads besides its lists. */
function mayScoreAgain(entry: Entry, stored: Run | undefined): boolean {
  if (readsAudio(entry)) return false;
  return !(readsOwnFiles(entry.metric) && stored && counterpartOf(entry.plan.key, stored.metrics));
}

/** The part of a plan that the baseline's files, which are those in `folder`, can serve. Undefined if that is nothing. */
export function scorablePart(
  { plan, entries: all }: Scorable,
  folder: string,
  stored: Run | undefined,
): Scorable | undefined {
  const allowed = all.filter((entry) => mayScoreAgain(entry, stored));
  const testSets = plan.testSets.filter((testSet) => allowed.some((entry) => hasOwnFiles(entry, testSet, folder)));
  const entries = allowed.filter((entry) => testSets.every((testSet) => hasOwnFiles(entry, testSet, folder)));
  return testSets.length > 0 && entries.length > 0 ? { plan: { ...plan, testSets }, entries } : undefined;
}

/** The baseline's files, scored with today's settings. Its stored results supply the metrics that are not scored again. */
export async function rescore(
  part: Scorable,
  folder: string,
  stored: Run | undefined,
  request: OpenRequest,
): Promise<Run> {
  const borrows = part.plan.testSets.some(({ sources }) =>
    [...sources.values()].some(({ path }) => !isInside(folder, path)),
  );
  try {
    const { metrics } = await scoreAside(part, request);
    const kept = stored?.metrics.filter(({ key }) => !counterpartOf(key, metrics)) ?? [];
    return { metrics: [...metrics, ...kept], gates: [] };
  } catch (error) {
    // References that it borrows from today may have other ids by now.
    if (borrows && stored && error instanceof InputError) return stored;
    throw error;
  }
}
