import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathFrom, withSlashes } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { createHost } from "../support/host.js";
import { Api } from "./github/api.js";
import { readIdentity } from "./inputs.js";
import { Log } from "./log.js";
import { keyOf, nameOf } from "./naming.js";
import { readWorkflow, type Workflow } from "./workflow.js";

/** One use of the Action in a job. It exists even when its inputs are refused, so that its comment can say so. */
export interface Step {
  host: Host;
  log: Log;
  workflow: Workflow;
  api: Api;
  name: string;
  key: string;
  /** What the reader should know about how the run came about, as plain text. */
  notes: string[];
}

/** A host whose git has one more setting. */
export function withGitSetting(host: Host, key: string, value: string): Host {
  const { env } = host;
  const at = Number(env.GIT_CONFIG_COUNT ?? 0);
  const setting = { [`GIT_CONFIG_KEY_${at}`]: key, [`GIT_CONFIG_VALUE_${at}`]: value };
  return { ...host, env: { ...env, ...setting, GIT_CONFIG_COUNT: String(at + 1) } };
}

export function stepIn(env: Host["env"]): Step {
  const identity = readIdentity(env);
  const workspace = pathFrom(process.cwd(), env.GITHUB_WORKSPACE ?? ".");
  const root = pathFrom(workspace, identity.workingDirectory ?? ".");
  const workflow = readWorkflow(env);
  const name = nameOf(identity, workspace, root);
  const api = new Api(identity.githubToken, workflow.repo);
  // In a container the checkout has another owner, and git would refuse to read it.
  const host = withGitSetting(createHost(root, env), "safe.directory", withSlashes(workspace));
  return { host, log: new Log(host), workflow, api, name, key: keyOf(name), notes: [] };
}

/** A new folder, which the runner removes when the job ends. */
export const scratchFolder = ({ host }: Step): string =>
  mkdtempSync(join(host.env.RUNNER_TEMP || tmpdir(), "speech-measure-"));
