import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Outcome } from "../commands/hooks.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { publishesBaseline } from "./base-commit.js";
import { isUploaded } from "./contents.js";
import { NameTaken, upload } from "./github/artifacts.js";
import type { Inputs } from "./inputs.js";
import { parseShard, shardKey } from "./naming.js";
import { ORIGIN_FILE, type Origin } from "./origin.js";
import { type Step, scratchFolder } from "./step.js";

export const NO_ARTIFACTS = "GitHub Enterprise Server does not support the artifacts that this needs.";

export const artifactName = ({ key }: Step, { shard }: Inputs): string =>
  shard ? shardKey(key, parseShard(shard).name) : key;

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

/** Uploads the results, or notes why not. Returns the artifact's name. */
export async function uploadResults(
  step: Step,
  inputs: Inputs,
  { folder, files }: ReturnType<typeof gather>,
  source: Pick<Origin, "shard" | "folder">,
): Promise<string | undefined> {
  const { attempt, runner, hasArtifacts } = step.workflow;
  const skipped = (why: string): undefined => {
    const loss = publishesBaseline(step) ? ", so this run is no baseline for later ones" : "";
    step.notes.push(`No artifact was uploaded${loss}: ${why}`);
  };
  if (!inputs.artifact) return skipped("the step has artifact: false.");
  if (!hasArtifacts) return skipped("GitHub Enterprise Server does not support this kind.");
  const name = artifactName(step, inputs);
  const origin: Origin = { attempt, runner, ...source };
  writeFileSync(join(folder, ORIGIN_FILE), JSON.stringify(origin));
  try {
    await upload(name, folder, [...files, join(folder, ORIGIN_FILE)]);
    return name;
  } catch (error) {
    if (source.shard || error instanceof NameTaken || !(error instanceof InputError)) throw error;
    step.log.warn(error.message);
    return skipped("the upload failed, as the log explains.");
  }
}
