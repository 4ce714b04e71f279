import { sep } from "node:path";
import type { Policy } from "../config/plan.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";

/** Whether transcript text may be printed, rendered or uploaded. `inputs` are the files that it comes from. */
export async function mayShowTranscripts(
  setting: Policy["transcripts"],
  _inputs: readonly string[],
  host: Host,
): Promise<boolean> {
  return setting === "auto" ? host.env.GITHUB_ACTIONS !== "true" : setting === "show";
}

/** Runs part of a stage, and leaves in its errors only what may be shown. */
export async function withSafeErrors<T>(showsTranscripts: boolean, host: Host, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fromRoot = (text: string): string => (host.root === sep ? text : text.replaceAll(host.root + sep, ""));
    error.withoutTranscripts = fromRoot(error.withoutTranscripts);
    if (!showsTranscripts) throw new InputError(error.withoutTranscripts);
    error.message = fromRoot(error.message);
    throw error;
  }
}
