import { join } from "node:path";
import { describeOptions, type MeasureOptions, measureOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import type { Environment } from "../support/ci.js";
import { exists, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { createHost } from "../support/host.js";
import { recipeRootOf } from "./roots.js";

export const EXECUTOR = "speech-measure:measure";
export const PLUGIN = "speech-measure/plugin";

/** A target's options, as Nx holds them. */
export type TargetOptions = Record<string, unknown>;

/** A project's measuring. */
export interface MeasureTask {
  workspace: string;
  /** From the workspace's root. The host's root is the recipe's, which may be the folder above. */
  projectRoot: string;
  host: Host;
  options: MeasureOptions;
  /** The user's word for what else its Commands and custom metrics read. */
  reads: string[] | undefined;
}

const DECLARED = describeOptions(measureOptions);

/** Each option's name, and the spellings that Nx takes for it on a command line. */
export const isOptionFlag = (word: string): boolean => {
  const plain = (text: string): string => text.replace(/[-_]/g, "").toLowerCase();
  const typed = plain(/^--([\w-]+)/.exec(word)?.[1] ?? "");
  return [...DECLARED, { name: "reads" }].some(({ name }) => [plain(name), `no${plain(name)}`].includes(typed));
};

/** Nx turns `--revision=0123456` into 123456. `words` is the command line, which has it as it was typed. */
export function withRevisionAsTyped(options: TargetOptions, words: readonly string[] = []): TargetOptions {
  if (typeof options.revision !== "number") return options;
  const parts = words.flatMap((word) => word.split("="));
  const at = parts.lastIndexOf("--revision");
  return { ...options, revision: at < 0 ? String(options.revision) : parts[at + 1] };
}

export function taskOf(workspace: string, projectRoot: string, given: TargetOptions, env: Environment): MeasureTask {
  const recipeRoot = recipeRootOf(projectRoot);
  const root = join(workspace, recipeRoot);
  // `{projectRoot}/conf` arrives as a path from the workspace's root, and so does what a shell completed there.
  const fromRecipe = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(fromRecipe);
    if (typeof value !== "string") return value;
    const start = [projectRoot, recipeRoot].find((folder) => withSlashes(value).startsWith(`${folder}/`));
    return start && (start !== recipeRoot || !exists(join(root, start))) ? value.slice(start.length + 1) : value;
  };
  const { reads, ...rest } = Object.fromEntries(
    Object.entries(withRevisionAsTyped(given)).map(([name, value]) => [name, fromRecipe(value)]),
  );
  if (reads !== undefined && !(Array.isArray(reads) && reads.every((path) => typeof path === "string"))) {
    throw new InputError("reads must be a list of files and folders.");
  }
  return { workspace, projectRoot, host: createHost(root, env), options: parseOptions(measureOptions, rest), reads };
}
