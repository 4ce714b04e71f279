import { spawn } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { folderWith } from "../../support/files.js";
import { PROJECT } from "../../support/shared.js";

export const METADATA = parse(readFileSync(join(PROJECT, "action.yml"), "utf8"));

const EXPRESSIONS: Record<string, string> = { "${{ github.token }}": "the-token", "${{ job.status }}": "success" };

/** The Action as the runner downloads it: no node_modules anywhere above it. */
export function installAction(): string {
  const folder = folderWith();
  for (const path of ["package.json", "dist/action"])
    cpSync(join(PROJECT, path), join(folder, path), { recursive: true });
  return folder;
}

export interface Step {
  status: number | null;
  log: string;
  summary: string;
  outputs: Record<string, string>;
  errors: string[];
  warnings: string[];
  /** The variables that it set for the job's later steps. */
  exported: Record<string, string>;
  /** For the benchmark. */
  seconds: number;
}

/**
 * Starts the bundle as the runner does: inputs in the environment, and files for the event, outputs and summary.
 * ACTION_NODE names another Node for it, such as the runner's 24.
 */
export async function runStep(
  action: string,
  workspace: string,
  event: object,
  inputs: Record<string, string>,
  variables: Record<string, string>,
): Promise<Step> {
  const temp = folderWith({ "event.json": JSON.stringify(event), output: "", summary: "", env: "" });
  const defaults = Object.entries<any>(METADATA.inputs).map(([name, { default: value = "" }]) => [
    name,
    EXPRESSIONS[value] ?? value,
  ]);
  const given = [...defaults, ...Object.entries(inputs)].map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]);
  const env = {
    PATH: process.env.PATH,
    HOME: temp,
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_ENV: join(temp, "env"),
    RUNNER_TEMP: temp,
    ...variables,
    ...Object.fromEntries(given),
  };
  const started = performance.now();
  const child = spawn(process.env.ACTION_NODE ?? process.execPath, [join(action, METADATA.runs.main)], {
    cwd: workspace,
    env,
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (log += text));
  const status = await new Promise<number | null>((resolve) => child.on("close", resolve));
  const read = (name: string) => readFileSync(join(temp, name), "utf8");
  const outputs = [...read("output").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [
    name,
    value,
  ]);
  const annotations = (kind: string) =>
    [...log.matchAll(new RegExp(`^::${kind}(?: .*?)?::(.*)$`, "gm"))].map(([, text]) => decodeURIComponent(text));
  return {
    status,
    seconds: (performance.now() - started) / 1000,
    log,
    summary: read("summary"),
    outputs: Object.fromEntries(outputs),
    exported: Object.fromEntries([...read("env").matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1))),
    errors: annotations("error"),
    warnings: annotations("warning"),
  };
}
