import { createHash } from "node:crypto";
import { InputError, messageOf } from "../../support/errors.js";
import type { Api } from "./api.js";
import type { Octokit } from "./octokit.js";
import type { FileLimits } from "./unpack.js";

export type Artifact = Awaited<ReturnType<Octokit["rest"]["actions"]["getArtifact"]>>["data"];

const MAX_ARCHIVE_BYTES = 512 << 20;

/** A run's artifacts. Where several attempts left one of a name, the last. */
export async function artifactsOfRun(api: Api, runId: number): Promise<Artifact[]> {
  const all = await api.call("list the run's artifacts", "actions: read", (octokit) =>
    octokit.paginate(octokit.rest.actions.listWorkflowRunArtifacts, { ...api.repo, run_id: runId, per_page: 100 }),
  );
  const byName = new Map(all.toSorted((a, b) => a.id - b.id).map((artifact) => [artifact.name, artifact]));
  return [...byName.values()].filter(({ expired }) => !expired);
}

/** The artifact client unpacks whatever it is sent before it checks the digest, so the archive is fetched whole. */
export async function download(api: Api, artifact: Artifact, folder: string, limits: FileLimits): Promise<void> {
  const { id, name, digest, size_in_bytes: size, workflow_run: run } = artifact;
  const refusal = (problem: string): InputError =>
    new InputError(`The artifact ${name} of run ${run?.id} cannot be used: ${problem}. Run that job again.`);
  if (size > MAX_ARCHIVE_BYTES) throw refusal(`it is larger than the limit of ${MAX_ARCHIVE_BYTES >> 20} MiB`);
  const [{ unpack }, { data }] = await Promise.all([
    import("./unpack.js"),
    api.call(`download the artifact ${name}`, "actions: read", ({ rest }) =>
      rest.actions.downloadArtifact({ ...api.repo, artifact_id: id, archive_format: "zip" }),
    ),
  ]);
  const archive = data instanceof ArrayBuffer ? Buffer.from(data) : Buffer.alloc(0);
  if (digest !== `sha256:${createHash("sha256").update(archive).digest("hex")}`) throw refusal("its digest is wrong");
  await unpack(archive, folder, limits).catch((error: unknown) => {
    throw refusal(messageOf(error));
  });
}

/** Removes what an earlier attempt of this run uploaded under the name. */
export async function withdraw(name: string): Promise<void> {
  const { client, ArtifactNotFoundError } = await import("./artifact-client.js");
  await client.deleteArtifact(name).catch((error: unknown) => {
    if (error instanceof ArtifactNotFoundError) return;
    throw new InputError(`Cannot remove an earlier attempt's artifact (${messageOf(error)}). Run the job again.`);
  });
}

export class NameTaken extends InputError {}

export async function upload(name: string, folder: string, files: string[]): Promise<void> {
  const { client } = await import("./artifact-client.js");
  await client.uploadArtifact(name, files, folder, { compressionLevel: 1 }).catch((error: unknown) => {
    if (!/\(409\)/.test(messageOf(error))) throw new InputError(`Cannot upload the artifact (${messageOf(error)}).`);
    throw new NameTaken(
      `Another step of this run has uploaded the artifact ${name}. Give each step its own name or, if they measure parts of one result, its own shard.`,
    );
  });
}
