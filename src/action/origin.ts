import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { flagPolicy } from "../plan/flag-policy.js";
import type { Plan } from "../plan/plan.js";
import { InputError, orInputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { Api } from "./github/api.js";
import type { Artifact } from "./github/artifacts.js";
import type { CoreOptions } from "./inputs.js";
import { shortDigest } from "./naming.js";

/** The file in an artifact that says which job made it. */
export const ORIGIN_FILE = "measure-job.json";

/** They stand for a step's inputs, which no commit records: what it scored and how, and its gates. */
const digestsSchema = z.object({ scored: z.string(), gates: z.string() });

export type StepDigests = z.infer<typeof digestsSchema>;

const originSchema = z.object({
  attempt: z.int(),
  runner: z.string(),
  /** Whether the run measured its branch's own commit. */
  isBaseline: z.optional(z.boolean()),
  step: z.optional(digestsSchema),
  /** `gates` has a digest of each gate in the shard's config, which the merge has to apply. */
  shard: z.optional(z.object({ name: z.string(), of: z.int(), gates: z.array(z.string()) })),
});

export type Origin = z.infer<typeof originSchema>;

export interface WorkflowJob {
  name: string;
  run_attempt?: number;
  runner_name: string | null;
  started_at: string;
  status: string;
  steps?: { name: string; conclusion: string | null; started_at?: string | null; completed_at?: string | null }[];
}

export function readJson<T extends z.ZodMiniType>(schema: T, folder: string, file: string): z.output<T> {
  try {
    return z.parse(schema, JSON.parse(readFileSync(join(folder, file), "utf8")));
  } catch (cause) {
    throw new InputError(`The artifact has no ${file} that this release of speech-measure can read.`, { cause });
  }
}

export const readOrigin = (folder: string): Origin => readJson(originSchema, folder, ORIGIN_FILE);

export function stepDigests({ root, inferenceDir, given, flags, missing }: Plan, options: CoreOptions): StepDigests {
  const paths = [inferenceDir, given?.ref?.path].map((path) => path && shownPath(root, path));
  const { inputFormat, refColumn, hypColumn, idColumn } = options;
  return {
    scored: shortDigest(JSON.stringify([paths, inputFormat, refColumn, hypColumn, idColumn, missing, flags])),
    gates: shortDigest(JSON.stringify(flagPolicy(options).gates)),
  };
}

/** Undefined for an artifact that this Action did not make. */
export function originIn(folder: string): Origin | undefined {
  const origin = orInputError(() => readOrigin(folder));
  return origin instanceof InputError ? undefined : origin;
}

/** The jobs of all of a run's attempts. */
export const jobsOfRun = (api: Api, runId: number): Promise<WorkflowJob[]> =>
  api.call("list the run's jobs", "actions: read", (octokit) =>
    octokit.paginate(octokit.rest.actions.listJobsForWorkflowRun, {
      ...api.repo,
      run_id: runId,
      filter: "all",
      per_page: 100,
    }),
  );

/**
 * Makes a test of whether an artifact's job has been started again since. A job that is run again replaces its
 * artifact, but not if it fails before it gets that far. Jobs that are not run again keep their times in later attempts.
 */
export function staleness(
  api: Api,
  runId: number,
  attempt: number,
): (artifact: Artifact, origin: Origin) => Promise<boolean> {
  let listed: Promise<WorkflowJob[]> | undefined;
  return async ({ created_at }, origin) => {
    if (origin.attempt >= attempt) return false;
    listed ??= jobsOfRun(api, runId);
    const jobs = await listed;
    const uploaded = Date.parse(created_at ?? "");
    const [maker] = jobs
      .filter((job) => job.run_attempt === origin.attempt && job.runner_name === origin.runner)
      .filter((job) => Date.parse(job.started_at) <= uploaded)
      .sort((a, b) => Date.parse(b.started_at) - Date.parse(a.started_at));
    return !maker || jobs.some((job) => job.name === maker.name && Date.parse(job.started_at) > uploaded);
  };
}
