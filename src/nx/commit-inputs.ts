import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Checkout } from "../baseline/checkout.js";
import { configAt } from "../baseline/config-at-commit.js";
import { withFlags } from "../plan/metric-flags.js";
import { moduleFiles } from "../plan/module-files.js";
import type { Plan } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";

/**
 * The files of the work tree that a baseline's commit may read, such as an ignored model that only its config names.
 * The variables that its config reads are noted in the host.
 */
export function commitInputs(plan: Plan, commit: string, host: Host): string[] {
  const scratch = mkdtempSync(join(tmpdir(), "speech-measure-"));
  try {
    const checkout = new Checkout(host, commit, scratch);
    const config = configAt(checkout, plan.configFiles, { inferenceDir: plan.inferenceDir }, host);
    const metrics =
      config instanceof InputError
        ? []
        : withFlags(config?.metrics, plan.flags, () => undefined, undefined, plan.given);
    const code = metrics.flatMap(({ target }) =>
      "module" in target ? moduleFiles(target.module, checkout.locate).files : [],
    );
    return [...filesRead({ ...plan, metrics }), ...code];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
