import { join } from "node:path";
import { isFile } from "../support/disk.js";
import type { TargetOptions } from "./options.js";

/** What the plugin knew of a target. Nx tells a runtime input nothing about its task, so the command carries this. */
export interface Inferred {
  projectRoot: string;
  target: string;
  options: TargetOptions;
  hasConfigurations: boolean;
  /** Their `outputsKey`, since cmd.exe limits the length of a command. */
  outputs: string;
}

const SCRIPTS = ["node_modules", ".nx/installation/node_modules"].map(
  (folder) => `${folder}/speech-measure/dist/nx-digest.js`,
);

/**
 * It needs no quotes, which sh and cmd.exe read differently, and is the same in every checkout.
 * Nx hashes what a failed command printed, so a script that cannot start gives way to the clock.
 */
export function digestCommand(workspace: string, inferred: Inferred): string | undefined {
  const script = SCRIPTS.find((path) => isFile(join(workspace, path)));
  const argument = Buffer.from(JSON.stringify(inferred)).toString("base64url");
  return script && `node ${script} ${argument} || node -p performance.timeOrigin`;
}

export const argumentOf = (command: string): string | undefined => /\/nx-digest\.js ([\w-]+) \|\|/.exec(command)?.[1];

export const decodeArgument = (argument: string): Inferred => JSON.parse(Buffer.from(argument, "base64url").toString());
