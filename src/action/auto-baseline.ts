import type { FoundBaseline } from "../commands/hooks.js";
import { readRun } from "../run/stored/read.js";
import { plural } from "../support/numbers.js";
import { isAdopting } from "./adoption.js";
import { type Base, isProposal, publishesBaseline } from "./base-commit.js";
import type { Published } from "./published-baseline.js";
import type { Step } from "./step.js";
import { shortSha } from "./workflow.js";

export const nameOfCommit = ({ branch, commit }: Base): string => `${branch} at ${shortSha(commit)}`;

/** A branch's own run is not failed for having no baseline, or the first could never pass. */
export const lacking = (step: Step, missing: string): FoundBaseline => ({ missing, needed: !publishesBaseline(step) });

function noArtifact(step: Step, base: Base): FoundBaseline {
  const missing = `No run on ${nameOfCommit(base)} or before it has an unexpired artifact ${step.key}`;
  if (!publishesBaseline(step) && isAdopting(step, base)) {
    return {
      missing: `${base.branch} does not use this Action yet. Merging this makes the first baseline`,
      needed: false,
    };
  }
  if (!step.workflow.hasArtifacts) {
    const remedy = "Commit the outputs, or name a baseline";
    return lacking(step, `GitHub Enterprise Server does not support the artifacts that would hold one. ${remedy}`);
  }
  if (publishesBaseline(step)) return lacking(step, missing);
  // A job that is run again keeps its base, and a new run on the branch is of the branch's latest commit.
  const again = isProposal(step) ? "update this pull request's branch" : "rebase onto it";
  return lacking(
    step,
    `${missing}. Run this workflow on ${base.branch}, by a push or, if it has workflow_dispatch, by hand. When that has finished, run this job again or, if ${base.branch} has moved on, ${again}`,
  );
}

/** The baseline that a search of the artifacts gave. */
export function artifactBaseline(step: Step, base: Base, published: Published | undefined): FoundBaseline {
  if (!published) return noArtifact(step, base);
  const { folder, from, behind } = published;
  const label = nameOfCommit(published);
  // A damaged baseline must not stop the run that would replace it, so that run finds out beforehand.
  if (publishesBaseline(step)) readRun(folder, `the artifact of ${label}`);
  const start = from.branch === base.branch ? `the base ${shortSha(base.commit)}` : `where ${base.branch} left it`;
  if (behind > 0) return { spec: folder, label: `${label}, ${plural(behind, "commit")} behind ${start}` };
  return { spec: folder, label: from.branch === base.branch ? label : `${label}, ${start}` };
}
