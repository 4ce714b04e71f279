import { sep } from "node:path";
import type { Plan, Policy } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import type { FoundBaseline } from "./hooks.js";
import { inWorkflow, secretMask } from "./secrets.js";

type Repository = typeof import("./repository.js");

async function decide(
  setting: Policy["transcripts"],
  host: Host,
  isPublished: (repository: Repository) => boolean,
): Promise<boolean> {
  if (setting !== "auto") return setting === "show";
  if (!inWorkflow(host)) return true;
  const repository = await import("./repository.js");
  return repository.isPrivate(host) || isPublished(repository);
}

/**
 * Whether transcript text may be printed, rendered or uploaded. `inputs` are all the files that it comes from;
 * where they cannot be listed beforehand, pass none.
 */
export function mayShowTranscripts(
  setting: Policy["transcripts"],
  inputs: readonly string[],
  host: Host,
): Promise<boolean> {
  return decide(setting, host, ({ arePublished }) => arePublished(inputs, host));
}

/** The same for a plan, with its baseline or the one that an entry point found. */
export function mayShowTranscriptsOf(plan: Plan, host: Host, found?: FoundBaseline): Promise<boolean> {
  return decide(
    plan.policy.transcripts,
    host,
    ({ arePublished, isBaselinePublished }) =>
      arePublished(filesRead(plan), host) && isBaselinePublished(plan, host, found),
  );
}

/** Runs part of a stage, and leaves in its errors only what may be shown. */
export async function withSafeErrors<T>(showsTranscripts: boolean, host: Host, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const mask = secretMask(host);
    const fromRoot = (text: string): string => (host.root === sep ? text : text.replaceAll(host.root + sep, ""));
    const hidden = fromRoot(mask(error.withoutTranscripts));
    const shown = showsTranscripts ? fromRoot(mask(error.message)) : hidden;
    // The error's stack and cause still have what was left out.
    if (!showsTranscripts || mask(error.message) !== error.message) {
      throw new InputError(shown, { withoutTranscripts: hidden });
    }
    throw Object.assign(error, { message: shown, withoutTranscripts: hidden });
  }
}
