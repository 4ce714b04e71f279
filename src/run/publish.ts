import { join } from "node:path";
import { sideFiles } from "../metrics/side-files.js";
import { METRICS_FILE, PAGE_FILE, REPORT_FILE, STATE_FILE, TEXT_STATE_FILE } from "../plan/layout.js";
import type { OutputFolder } from "./output-folder.js";
import { hasOwnPage } from "./own-page.js";
import type { Run } from "./run.js";
import { reportJson } from "./stored/encoding.js";
import { metricsJson } from "./stored/metrics-json.js";
import type { Report } from "./stored/report.js";
import type { Storing } from "./stored/write.js";
import { encodeRun } from "./stored/write.js";

export interface Publication {
  run: Run;
  report: Report;
  page: readonly Uint8Array[] | undefined;
  storing: Storing;
  /** The files that the run read, which it must not replace. */
  inputs: readonly string[];
}

/** Replaces the output folder's results by this run's. Those of an earlier run that it does not replace would mislead, and go. */
export function publish(outputs: OutputFolder, { run, report, page, storing, inputs }: Publication): string[] {
  const stored = encodeRun(run, storing);
  outputs.write(STATE_FILE, stored.state);
  if (stored.text !== undefined) outputs.write(TEXT_STATE_FILE, stored.text);
  if (page !== undefined) outputs.write(PAGE_FILE, page);
  outputs.write(METRICS_FILE, metricsJson(run));
  outputs.write(REPORT_FILE, reportJson(report));
  const artifacts = run.metrics.flatMap(({ stem, measurements }) =>
    measurements.flatMap(({ testSet }) => sideFiles(stem).map((file) => join(testSet, file))),
  );
  const outdated = [
    ...artifacts,
    TEXT_STATE_FILE,
    ...(page === undefined && hasOwnPage(outputs.folder) ? [PAGE_FILE] : []),
  ];
  return outputs.commit({ last: [METRICS_FILE, REPORT_FILE], outdated, inputs });
}
