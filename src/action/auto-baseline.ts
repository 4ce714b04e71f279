import type { FoundBaseline } from "../commands/hooks.js";
import { readRun } from "../run/stored/read.js";
import { plural } from "../support/numbers.js";
import { type Base, publishesBaseline } from "./base-commit.js";
import { storedFiles } from "./contents.js";
import { download } from "./github/artifacts.js";
import { findPublished } from "./published-baseline.js";
import { type Step, scratchFolder } from "./step.js";
import { shortSha } from "./workflow.js";

export const nameOfCommit = ({ branch, commit }: Base): string => `${branch} at ${shortSha(commit)}`;

/** A branch's own run is not failed for having no baseline, or the first could never pass. */
export const lacking = (step: Step, missing: string): FoundBaseline => ({ missing, needed: !publishesBaseline(step) });

export async function artifactBaseline(step: Step, base: Base): Promise<FoundBaseline> {
  if (!step.workflow.hasArtifacts) {
    const remedy = "Commit the outputs, or name a baseline";
    return lacking(step, `GitHub Enterprise Server does not support the artifacts that would hold one. ${remedy}`);
  }
  const published = await findPublished(step, base);
  if (!published) {
    const remedy = publishesBaseline(step)
      ? ""
      : `. Run this workflow on ${base.branch}, by a push or by hand, with artifact: true`;
    return lacking(step, `No run on ${nameOfCommit(base)} or before it has an unexpired artifact ${step.key}${remedy}`);
  }
  const { artifact, commit, behind } = published;
  const folder = scratchFolder(step);
  await download(step.api, artifact, folder, storedFiles);
  const label = nameOfCommit({ ...base, commit });
  // A damaged baseline must not stop the run that would replace it, so that run finds out beforehand.
  if (publishesBaseline(step)) readRun(folder, `the artifact of ${label}`);
  const distance = behind > 0 ? `, ${plural(behind, "commit")} behind the base ${shortSha(base.commit)}` : "";
  return { spec: folder, label: label + distance };
}
