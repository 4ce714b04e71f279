import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Outcome } from "../commands/hooks.js";
import { PAGE_FILE } from "../plan/layout.js";
import { asInputError, InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { publishesBaseline } from "./base-commit.js";
import { isUploaded, reportFiles } from "./contents.js";
import { artifactsOfRun, download, isInRun, NameTaken, upload, withdraw } from "./github/artifacts.js";
import type { Inputs } from "./inputs.js";
import { parseShard, shardKey } from "./naming.js";
import { ORIGIN_FILE, type Origin, originIn, staleness } from "./origin.js";
import { type Step, scratchFolder } from "./step.js";
import { runUrl } from "./workflow.js";

export const NO_ARTIFACTS = "GitHub Enterprise Server does not support the artifacts that this needs.";

/** For a run that is no baseline. */
const SHORT_RETENTION_DAYS = 7;

const artifactName = ({ key }: Step, { shard }: Inputs): string =>
  shard ? shardKey(key, parseShard(shard).name) : key;

const pageName = (artifact: string): string => `${artifact}.html`;

/** Removes what this job's earlier attempt uploaded. What another job uploaded under the name stays, and stops the step. */
export async function withdrawEarlier(step: Step, inputs: Inputs): Promise<void> {
  const { api } = step;
  const { runId, attempt } = step.workflow;
  const name = artifactName(step, inputs);
  const artifacts = (await isInRun(name)) ? await artifactsOfRun(api, runId) : [];
  const artifact = artifacts.find((each) => each.name === name);
  if (artifact) {
    const folder = scratchFolder(step);
    await download(api, artifact, folder, reportFiles);
    const origin = originIn(folder);
    if (!origin || !(await staleness(api, runId, attempt)(artifact, origin))) throw new NameTaken(name);
  }
  await Promise.all([name, pageName(name)].map(withdraw));
}

/** Copies what may be shared, since the artifact client logs the paths that it is given. */
export function gather(step: Step, { report, files }: Outcome, outputDir: string): { folder: string; files: string[] } {
  const folder = scratchFolder(step);
  const names = files.map((file) => shownPath(outputDir, file));
  const copies = names
    .filter((name) => isUploaded(name, report.transcripts === "shown"))
    .map((name) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      copyFileSync(join(outputDir, name), join(folder, name));
      return join(folder, name);
    });
  return { folder, files: copies };
}

/** Uploads the page by itself, unzipped, so that a browser opens it. Returns its address. */
async function uploadPage(
  step: Step,
  name: string,
  page: string,
  retentionDays: number | undefined,
): Promise<string | undefined> {
  const copy = join(scratchFolder(step), pageName(name));
  copyFileSync(page, copy);
  const id = await upload(pageName(name), dirname(copy), [copy], { retentionDays, skipArchive: true }).catch(
    (error: unknown) => step.log.warn(asInputError(error).message),
  );
  return id ? `${runUrl(step.workflow, step.workflow.runId)}/artifacts/${id}` : undefined;
}

export interface Uploaded {
  name: string;
  pageUrl: string | undefined;
}

/** Uploads the results, or notes why not. */
export async function uploadResults(
  step: Step,
  inputs: Inputs,
  { folder, files }: ReturnType<typeof gather>,
  source: Pick<Origin, "shard" | "step">,
): Promise<Uploaded | undefined> {
  const { attempt, runner, hasArtifacts } = step.workflow;
  const isBaseline = publishesBaseline(step);
  const skipped = (why: string): undefined => {
    const loss = isBaseline ? ", so this run is no baseline for later ones" : "";
    step.notes.push(`No artifact was uploaded${loss}: ${why}`);
  };
  if (!inputs.artifact) return skipped("the step has artifact: false.");
  if (!hasArtifacts) return skipped("GitHub Enterprise Server does not support this kind.");
  const name = artifactName(step, inputs);
  const origin: Origin = { attempt, runner, isBaseline, ...source };
  const byDefault = isBaseline ? undefined : Math.min(SHORT_RETENTION_DAYS, step.workflow.retentionDays);
  const retentionDays = inputs.retentionDays ?? byDefault;
  writeFileSync(join(folder, ORIGIN_FILE), JSON.stringify(origin));
  try {
    await upload(name, folder, [...files, join(folder, ORIGIN_FILE)], { retentionDays });
    const page = join(folder, PAGE_FILE);
    return { name, pageUrl: files.includes(page) ? await uploadPage(step, name, page, retentionDays) : undefined };
  } catch (error) {
    if (source.shard || error instanceof NameTaken || !(error instanceof InputError)) throw error;
    step.log.warn(error.message);
    return skipped("the upload failed, as the log explains.");
  }
}
