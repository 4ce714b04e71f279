import { refOf } from "../baseline/files.js";
import { resultsAt } from "../baseline/from-given.js";
import { scoringOptions } from "../baseline/request.js";
import { type GivenFile, withCopies } from "../inputs/given/files.js";
import { flagOf } from "../plan/options.js";
import type { Plan } from "../plan/plan.js";
import { planMeasure } from "../plan/plan-measure.js";
import type { TableOptions } from "../plan/table-options.js";
import { exists, isFolder, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";

// The runs of a table that are hypotheses as `score` takes them: a file, a folder of texts, or a table with both sides.

const OF_GIVEN_FILES = ["ref", "inputFormat", "refColumn", "hypColumn", "idColumn"] as const;

/** For each run, the path of its hypotheses. Undefined for results and for an inference directory. */
export function hypothesesOf(specs: readonly string[], options: TableOptions, root: string): (string | undefined)[] {
  const areHypotheses = (spec: string): boolean => {
    const path = pathFrom(root, spec);
    if (refOf(spec) !== undefined || !exists(path) || (isFolder(path) && options.ref === undefined)) return false;
    return resultsAt(path, shownPath(root, path)) === undefined;
  };
  const given = specs.filter(areHypotheses);
  const flag = OF_GIVEN_FILES.find((name) => options[name] !== undefined);
  const commit = specs.find((spec) => refOf(spec) !== undefined);
  if (commit === undefined && options.hyp !== undefined)
    throw new InputError("--hyp says where a git:REF has its hypotheses, and no run is one. Give the path as a run.");
  const committed = options.hyp ?? (given.length === 1 ? given[0] : undefined);
  if (commit !== undefined && committed === undefined && (flag || given.length > 0))
    throw new InputError(`Say with --hyp where ${commit} has its hypotheses.`);
  const paths = specs.map((spec) => (given.includes(spec) ? spec : refOf(spec) === undefined ? undefined : committed));
  // A path that does not exist has a better message of its own.
  if (flag && !paths.some(Boolean) && specs.every((spec) => exists(pathFrom(root, spec))))
    throw new InputError(`${flagOf(flag)} would have no effect: no run is a file or folder of hypotheses. Drop it.`);
  return paths;
}

/** The plan that scores each of them. `scratch` has to outlast the scoring. */
export async function plansOn(
  hypotheses: readonly (string | undefined)[],
  options: TableOptions,
  host: Host,
  scratch: string,
): Promise<(Plan | undefined)[]> {
  const { ref, inputFormat, refColumn, hypColumn, idColumn } = options;
  const shared = { ...scoringOptions(options), ref, inputFormat, refColumn, hypColumn, idColumn };
  const plans = hypotheses.map((hyp) => (hyp === undefined ? undefined : planMeasure({ ...shared, hyp }, host)));
  const references = plans.find(Boolean)?.given?.ref;
  // A pipe can be read only once.
  const copied: GivenFile | undefined =
    references && (await withCopies({ ref: undefined, hyp: references }, scratch, host.root)).hyp;
  return plans.map((plan) => plan?.given && { ...plan, given: { ...plan.given, ref: copied } });
}
