import { sep } from "node:path";
import { refOf } from "../baseline/files.js";
import { isSameFile, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { plural } from "../support/numbers.js";

/** How many parts all the paths start with. Each keeps at least one. */
function sharedParts(paths: readonly string[][]): number {
  let count = 0;
  while (paths.every((parts) => parts.length > count + 1 && parts[count] === paths[0][count])) count++;
  return count;
}

/** What tells the paths apart: `a` and `b` for exp/a/inference and exp/b/inference. */
function distinctParts(paths: readonly string[][]): string[] {
  const start = sharedParts(paths);
  const rests = paths.map((parts) => parts.slice(start));
  const end = sharedParts(rests.map((parts) => parts.toReversed()));
  return rests.map((parts) => parts.slice(0, parts.length - end).join("/"));
}

/** A name for each run: the given ones, or else from their paths. A run that is given twice is refused. */
export function systemNames(specs: readonly string[], given: readonly string[] | undefined, root: string): string[] {
  const places = specs.map((spec) => (refOf(spec) === undefined ? pathFrom(root, spec) : spec));
  const again = places.findIndex((place, at) => places.slice(0, at).some((other) => isSameFile(place, other)));
  if (again >= 0) throw new InputError(`The run ${specs[again]} is given twice. Drop one.`);
  if (given && given.length !== specs.length) {
    throw new InputError(
      `--names has ${plural(given.length, "name")} for ${plural(specs.length, "run")}. Give one for each, in their order.`,
    );
  }
  const paths = places.filter((place) => refOf(place) === undefined);
  const short = paths.length > 0 ? distinctParts(paths.map((path) => path.split(sep))) : [];
  const names = given ?? places.map((place) => short[paths.indexOf(place)] ?? place);
  const shared = names.find((name, at) => names.indexOf(name) < at);
  if (shared !== undefined) throw new InputError(`Two runs are named ${shared}. Give each its own with --names.`);
  return [...names];
}
