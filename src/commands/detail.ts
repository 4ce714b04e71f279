import { join } from "node:path";
import { attributeNames } from "../plan/attributes.js";
import type { Plan, Policy } from "../plan/plan.js";
import { leavePage } from "../run/own-page.js";
import type { Run } from "../run/run.js";
import { attributesOf, testSetsOf } from "../run/run.js";
import type { Host } from "../support/host.js";
import type { Located } from "./attributes.js";
import type { Judgement } from "./judge.js";

// What --by, --metadata and --rows add to a command. The code behind them is loaded only when they are used.

/** Where a plan's slices come from. Undefined where it needs none but those that scoring reads. */
export async function plannedAttributes(plan: Plan): Promise<Located | undefined> {
  const { policy, root } = plan;
  const names = attributeNames(policy, policy.gates);
  if (names.length === 0 && policy.metadata === undefined) return undefined;
  const { locateAttributes, placesInPlan } = await import("./attributes.js");
  return locateAttributes(names, policy, placesInPlan(plan), root);
}

export const sliced = async (run: Run, located: Located | undefined, root: string): Promise<Run> =>
  located ? (await import("./attributes.js")).withAttributes(run, located, root) : run;

/** The same for a run that was scored elsewhere. `folder` may have a subfolder for each test set. */
export async function slicedLater(run: Run, policy: Policy, root: string, folder?: string): Promise<Run> {
  const names = attributeNames(policy, run.gates);
  if (names.length === 0 && policy.metadata === undefined) return run;
  const places = testSetsOf(run).map((testSet) => ({
    testSet,
    known: attributesOf(run, testSet),
    folders: folder === undefined ? [] : [join(folder, testSet)],
    sources: [],
  }));
  return sliced(run, await (await import("./attributes.js")).locateAttributes(names, policy, places, root), root);
}

/** For a command that has no output folder. */
export const leftPage = ({ page }: Judgement, { root }: Host): string[] =>
  page === undefined ? [] : [leavePage(root, page)];

/** Has `publish` write a command's results, and writes the file of rows with them if one is asked for. */
export async function withRows(
  { rows }: Policy,
  { comparisons }: Judgement,
  host: Host,
  publish: () => string[],
): Promise<string[]> {
  return rows === undefined
    ? publish()
    : (await import("./rows-file.js")).withRowsFile(rows, comparisons, host, publish);
}
