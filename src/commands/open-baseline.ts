import type { OpenRequest } from "../baseline/request.js";
import type { NoBaseline, OpenedRun } from "../baseline/yardstick.js";
import type { Policy } from "../plan/plan.js";
import type { StageHooks } from "./hooks.js";

const NONE: NoBaseline = {
  missing: "Pass --baseline with an earlier run's folder or git:REF, or set baseline: in the metrics config",
  needed: true,
};

/** The baseline that the entry point found, or else the policy's. What this returns reads or scores it. */
export async function openBaseline(
  policy: Policy,
  { baseline: found }: StageHooks,
  request: Omit<OpenRequest, "as">,
): Promise<() => Promise<OpenedRun | NoBaseline>> {
  if (found && "missing" in found) return async () => found;
  const spec = found?.spec ?? policy.baseline;
  if (spec === undefined) return async () => NONE;
  return (await import("../baseline/open.js")).openRun(spec, { ...request, as: "baseline" }, found?.label);
}
