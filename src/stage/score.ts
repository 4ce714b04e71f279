import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exists } from "../config/disk.js";
import { PAGE_FILE } from "../config/layout.js";
import type { ScoreOptions } from "../config/options.js";
import { planScore } from "../config/plan-score.js";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { runPlan } from "./run-plan.js";

/** Scores two files. Without `outputDir` nothing is kept, but for the page if it is asked for. */
export async function scoreFiles(
  ref: string,
  hyp: string,
  options: ScoreOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const plan = planScore(ref, hyp, options, host);
  for (const { path } of plan.testSets[0].sources.values()) {
    if (!exists(path)) throw new InputError(`${shownPath(host.root, path)} does not exist. Check the path.`);
  }
  if (options.outputDir !== undefined) return runPlan(plan, host, hooks);
  const outputDir = onFile("write", tmpdir(), () => mkdtempSync(join(tmpdir(), "speech-measure-")));
  try {
    const outcome = await runPlan({ ...plan, outputDir }, host, hooks);
    if (!plan.html) return { ...outcome, files: [] };
    const page = new Spool(join(host.root, PAGE_FILE), PAGE_FILE);
    page.write(readFileSync(join(outputDir, PAGE_FILE)));
    page.publish();
    return { ...outcome, files: [page.path] };
  } finally {
    rmSync(outputDir, { recursive: true, force: true });
  }
}
