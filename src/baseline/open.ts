import { pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { pathLabel } from "../support/paths.js";
import { refOf } from "./files.js";
import { nounOf, type OpenRequest } from "./request.js";
import type { OpenedRun } from "./yardstick.js";

/** Checks that a run is there: a folder, a report, a metrics.json or `git:REF`. What it returns reads or scores it. */
export async function openRun(spec: string, request: OpenRequest, label?: string): Promise<() => Promise<OpenedRun>> {
  const { root } = request.host;
  const ref = refOf(spec);
  const path = pathFrom(root, spec);
  const pending =
    ref === undefined
      ? await (await import("./from-path.js")).fromPath(path, request)
      : await (await import("./from-git.js")).fromGit(ref, request);
  const shown = label ?? (ref === undefined ? pathLabel(root, path) : spec);
  return async () => {
    try {
      return { ...(await pending()), label: shown };
    } catch (error) {
      const noun = nounOf(request);
      throw error instanceof InputError && noun !== "candidate" ? error.amend(`In the ${noun} ${shown}: `) : error;
    }
  };
}
