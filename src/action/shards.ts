import { join } from "node:path";
import type { Gate } from "../plan/gates.js";
import { InputError } from "../support/errors.js";
import { storedFiles } from "./contents.js";
import { artifactsOfRun, download } from "./github/artifacts.js";
import { shardPrefix, shortDigest } from "./naming.js";
import { readOrigin, staleness } from "./origin.js";
import { type Step, scratchFolder } from "./step.js";

export const digestOfGate = (gate: Gate): string => shortDigest(JSON.stringify(Object.entries(gate).sort()));

/** Downloads every shard of this run, each from its job's latest attempt. Returns their folders, in order. */
export async function collectShards(step: Step, gates: Gate[]): Promise<string[]> {
  const { api, workflow } = step;
  const prefix = shardPrefix(step.key);
  const artifacts = (await artifactsOfRun(api, workflow.runId))
    .filter(({ name }) => name.startsWith(prefix))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  if (artifacts.length === 0) {
    throw new InputError(
      `This run has no artifact ${prefix}*. Check that the shards' jobs passed, and that they have this step's name, or its working-directory and configs.`,
    );
  }
  const scratch = scratchFolder(step);
  const isStale = staleness(api, workflow.runId, workflow.attempt);
  const applied = gates.map(digestOfGate);
  const shards = await Promise.all(
    artifacts.map(async (artifact) => {
      const folder = join(scratch, artifact.name.slice(step.key.length + 1).replace(/[^\w.-]/g, "_"));
      await download(api, artifact, folder, storedFiles);
      const origin = readOrigin(folder);
      const { shard } = origin;
      if (!shard) throw new InputError(`The artifact ${artifact.name} is no shard. Give it another name.`);
      if (await isStale(artifact, origin)) {
        throw new InputError(
          `Shard ${shard.name} is from attempt ${origin.attempt}, and the latest attempt of its job left no result. Run that job again.`,
        );
      }
      if (!shard.gates.every((gate) => applied.includes(gate))) {
        throw new InputError(
          `The config of shard ${shard.name} has gates that this step lacks. Check out the repository in this job, and name the same configs.`,
        );
      }
      return { folder, ...shard };
    }),
  );
  const other = shards.find(({ of }) => of !== shards.length);
  if (other) {
    const names = shards.map(({ name }) => name).join(", ");
    throw new InputError(
      `Expected ${other.of} shards, but got ${shards.length} (${names}). Check that every shard ran.`,
    );
  }
  return shards.map(({ folder }) => folder);
}
