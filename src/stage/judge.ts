import type { Policy } from "../config/plan.js";
import type { Run } from "../measure/run.js";
import { buildReport } from "../report/build.js";
import type { Report } from "../report/schema.js";
import type { Host } from "../support/host.js";
import type { StageHooks } from "./hooks.js";

export interface Judging {
  policy: Policy;
  showsTranscripts: boolean;
  html: boolean;
  host: Host;
  hooks: StageHooks;
}

/** From a scored run to its report, and its page if one is wanted. */
export async function judge(
  run: Run,
  { showsTranscripts }: Judging,
): Promise<{ report: Report; page: string | undefined }> {
  return { report: buildReport(run, showsTranscripts), page: undefined };
}
