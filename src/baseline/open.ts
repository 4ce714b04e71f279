import type { StageHooks } from "../commands/hooks.js";
import type { Baseline, NoBaseline } from "../gate/baseline.js";
import type { Policy } from "../plan/plan.js";
import { pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { BaselineRequest } from "./request.js";

const NONE: NoBaseline = {
  missing: "Pass --baseline with an earlier run's folder or git:REF, or set baseline: in the metrics config",
  needed: true,
};

/** A path that climbs far says more about the machine than about the baseline. */
function labelOf(path: string, root: string): string {
  const shown = shownPath(root, path);
  return /^(\.\.\/){3}|^\w:|^\//.test(shown)
    ? `.../${shown
        .split("/")
        .filter((part) => part !== "..")
        .slice(-2)
        .join("/")}`
    : shown;
}

/** Checks that a baseline is there. What it returns reads or scores it. */
export async function openSpec(
  spec: string,
  label: string | undefined,
  request: BaselineRequest,
  prefersResults = false,
): Promise<() => Promise<Baseline>> {
  const { root } = request.host;
  const ref = (await import("./files.js")).refOf(spec);
  const path = pathFrom(root, spec);
  const pending =
    ref === undefined
      ? await (await import("./from-path.js")).fromPath(path, request, prefersResults)
      : (await import("./from-git.js")).fromGit(ref, request);
  const shown = label ?? (ref === undefined ? labelOf(path, root) : spec);
  return async () => {
    try {
      return { ...(await pending()), label: shown };
    } catch (error) {
      throw error instanceof InputError ? error.amend(`In the baseline ${shown}: `) : error;
    }
  };
}

/** The baseline that the entry point found, or else the policy's. */
export async function openBaseline(
  policy: Policy,
  { baseline: found }: StageHooks,
  request: BaselineRequest,
): Promise<() => Promise<Baseline | NoBaseline>> {
  if (found) return "spec" in found ? openSpec(found.spec, found.label, request) : async () => found;
  return policy.baseline === undefined ? async () => NONE : openSpec(policy.baseline, undefined, request);
}
