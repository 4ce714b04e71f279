import { withCopies } from "../inputs/given/files.js";
import { type Need, sourcesFrom } from "../inputs/given/sources.js";
import { openTable } from "../inputs/open-table.js";
import type { Source } from "../inputs/source.js";
import { columnOf } from "../plan/names.js";
import type { Plan } from "../plan/plan.js";
import { shownPath } from "../support/paths.js";
import type { Entry } from "./instantiate.js";

function needsOf({ plan: { inputs = {} }, metric }: Entry): Need[] {
  const bound = metric.inputs.filter(({ name }) => Object.hasOwn(inputs, name));
  return bound.map(({ name, kind, role }) => ({
    binding: inputs[name],
    input: name,
    kind,
    side: role === "system" ? "hyp" : "ref",
    isFirst: bound.find((field) => field.role === role)?.name === name,
    column: columnOf(inputs[name]),
  }));
}

/** Whether any of a file's batches of ids passes a test. */
async function someIds(source: Source, root: string, test: (ids: readonly string[]) => boolean): Promise<boolean> {
  const table = await openTable([source], shownPath(root, source.path));
  try {
    for (let { ids } = table.read(256); ids.length > 0 && !table.numbered; { ids } = table.read(256)) {
      if (test(ids.strings())) return true;
    }
    return false;
  } finally {
    table.file.close();
  }
}

/** A file that merely lies in the same folder may be another test set's. It then has none of the first ids. */
async function isAbout(attribute: Source, reference: Source, root: string): Promise<boolean> {
  const first = new Set<string>();
  await someIds(reference, root, (ids) => ids.every((id) => first.add(id)));
  return first.size > 0 && someIds(attribute, root, (ids) => ids.some((id) => first.has(id)));
}

/** Looks at a plan's given files, and binds each input to its file or column. `scratch` has to outlast the scoring. */
export async function openGiven(plan: Plan, entries: readonly Entry[], scratch: string): Promise<Plan> {
  if (!plan.given) return plan;
  const { root, testSets } = plan;
  const given = await withCopies(plan.given, scratch, root);
  const { sources, label } = await sourcesFrom(given, entries.flatMap(needsOf), root);
  const [first] = sources.values();
  const attributes = new Map<string, Source>();
  for (const [name, source] of testSets[0].attributes) {
    if (first && (await isAbout(source, first, root))) attributes.set(name, source);
  }
  return { ...plan, given, label, testSets: [{ ...testSets[0], sources, attributes }] };
}
