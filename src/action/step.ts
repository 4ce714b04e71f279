import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathFrom } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { createHost } from "../support/host.js";
import { gitVariablesFor } from "./checkout.js";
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

export function stepIn(env: Host["env"]): Step {
  const identity = readIdentity(env);
  const workspace = pathFrom(process.cwd(), env.GITHUB_WORKSPACE ?? ".");
  const root = pathFrom(workspace, identity.workingDirectory ?? ".");
  const workflow = readWorkflow(env);
  const name = nameOf(identity, workspace, root);
  const api = new Api(identity.githubToken, workflow.repo);
  const host = createHost(root, { ...env, ...gitVariablesFor(root, workspace) });
  return { host, log: new Log(host), workflow, api, name, key: keyOf(name), notes: [] };
}

/** A new folder, which the runner removes when the job ends. */
export const scratchFolder = ({ host }: Step): string =>
  mkdtempSync(join(host.env.RUNNER_TEMP || tmpdir(), "speech-measure-"));
