import type { Plan, Policy } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { isCi } from "../support/ci.js";
import type { Host } from "../support/host.js";
import type { FoundBaseline } from "./hooks.js";

type Repository = typeof import("./repository.js");

async function mayShow(
  setting: Policy["transcripts"],
  host: Host,
  isPublished: (repository: Repository) => boolean,
): Promise<boolean> {
  if (setting !== "auto") return setting === "show";
  if (!isCi(host.env)) return true;
  const repository = await import("./repository.js");
  return repository.isPrivate(host) || isPublished(repository);
}

/** Whether transcript text may be printed, rendered or uploaded, where the files that it comes from cannot be listed. */
export const mayShowTranscripts = (setting: Policy["transcripts"], host: Host): Promise<boolean> =>
  mayShow(setting, host, () => false);

/** The same for a plan, with its baseline or the one that an entry point found. */
export function mayShowTranscriptsOf(plan: Plan, host: Host, found?: FoundBaseline): Promise<boolean> {
  return mayShow(
    plan.policy.transcripts,
    host,
    ({ arePublished, isBaselinePublished }) =>
      arePublished(filesRead(plan), host) && isBaselinePublished(plan, host, found),
  );
}
