import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../support/errors.js";
import type { Api } from "./api.js";
import type { Octokit } from "./octokit.js";
import type { FileLimits } from "./unpack.js";

export type Artifact = Awaited<ReturnType<Octokit["rest"]["actions"]["getArtifact"]>>["data"];

const MAX_ARCHIVE_BYTES = 512 << 20;
const DOWNLOAD_TRIES = 4;

/** A run's artifacts. Where several attempts left one of a name, the last. */
export async function artifactsOfRun(api: Api, runId: number): Promise<Artifact[]> {
  const all = await api.call("list the run's artifacts", "actions: read", (octokit) =>
    octokit.paginate(octokit.rest.actions.listWorkflowRunArtifacts, { ...api.repo, run_id: runId, per_page: 100 }),
  );
  const byName = new Map(all.toSorted((a, b) => a.id - b.id).map((artifact) => [artifact.name, artifact]));
  return [...byName.values()].filter(({ expired }) => !expired);
}

const digestOf = (archive: Buffer): string => `sha256:${createHash("sha256").update(archive).digest("hex")}`;

/** The API client gives no error for an answer that breaks off, only fewer bytes. */
async function fetchArchive(api: Api, { id, name, digest, size_in_bytes: size }: Artifact): Promise<Buffer> {
  for (let tries = 1; tries <= DOWNLOAD_TRIES; tries++) {
    const { data } = await api.call(`download the artifact ${name}`, "actions: read", ({ rest }) =>
      rest.actions.downloadArtifact({ ...api.repo, artifact_id: id, archive_format: "zip" }),
    );
    const archive = data instanceof ArrayBuffer ? Buffer.from(data) : Buffer.alloc(0);
    if (archive.length >= size || digestOf(archive) === digest) return archive;
    if (tries < DOWNLOAD_TRIES) await sleep(100 * tries ** 2);
  }
  throw new InputError(`The download of the artifact ${name} broke off ${DOWNLOAD_TRIES} times. Run the job again.`);
}

/** The artifact client unpacks whatever it is sent before it checks the digest, so the archive is fetched whole. */
export async function download(api: Api, artifact: Artifact, folder: string, limits: FileLimits): Promise<void> {
  const { name, digest, size_in_bytes: size, workflow_run: run } = artifact;
  const refusal = (problem: string): InputError =>
    new InputError(`The artifact ${name} of run ${run?.id} cannot be used: ${problem}. Run that job again.`);
  if (size > MAX_ARCHIVE_BYTES) throw refusal(`it is larger than the limit of ${MAX_ARCHIVE_BYTES >> 20} MiB`);
  const [{ unpack }, archive] = await Promise.all([import("./unpack.js"), fetchArchive(api, artifact)]);
  if (digest !== digestOf(archive)) throw refusal("its digest is wrong");
  await unpack(archive, folder, limits).catch((error: unknown) => {
    throw refusal(messageOf(error));
  });
}

/** Whether this run has an artifact of the name. Unlike the API, the artifact service tells without a permission. */
export async function isInRun(name: string): Promise<boolean> {
  const { client, ArtifactNotFoundError } = await import("./artifact-client.js");
  try {
    await client.getArtifact(name);
    return true;
  } catch (error) {
    if (error instanceof ArtifactNotFoundError) return false;
    throw new InputError(`Cannot look for an earlier attempt's artifact (${messageOf(error)}). Run the job again.`);
  }
}

/** Removes what an earlier attempt of this run uploaded under the name. */
export async function withdraw(name: string): Promise<void> {
  const { client, ArtifactNotFoundError } = await import("./artifact-client.js");
  await client.deleteArtifact(name).catch((error: unknown) => {
    if (error instanceof ArtifactNotFoundError || /\(404\)/.test(messageOf(error))) return;
    throw new InputError(`Cannot remove an earlier attempt's artifact (${messageOf(error)}). Run the job again.`);
  });
}

export class NameTaken extends InputError {
  constructor(name: string) {
    super(
      `Another step of this run has uploaded the artifact ${name}. Give each step its own name or, if they measure parts of one result, its own shard.`,
    );
  }
}

/** Returns the artifact's id. With `skipArchive` the one file is not zipped, and has to have the artifact's name. */
export async function upload(
  name: string,
  folder: string,
  files: string[],
  options: { retentionDays: number | undefined; skipArchive?: true },
): Promise<number | undefined> {
  const { client } = await import("./artifact-client.js");
  try {
    return (await client.uploadArtifact(name, files, folder, { compressionLevel: 1, ...options })).id;
  } catch (error) {
    if (/\(409\)/.test(messageOf(error))) throw new NameTaken(name);
    throw new InputError(`Cannot upload the artifact ${name} (${messageOf(error)}).`);
  }
}
