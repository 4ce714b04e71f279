import type { Run } from "../measure/run.js";
import { totalOf } from "../metrics/counts.js";
import { REPORT_FORMAT, type Report, type Result } from "./schema.js";
import { warningsOf } from "./warnings.js";

export function buildReport(run: Run, showsTranscripts: boolean): Report {
  const results = run.metrics.flatMap(({ key, outputs, measurements }) =>
    measurements.flatMap(({ testSet, scores, counts, utterances }) =>
      outputs.map(
        ({ name, higherIsBetter }): Result => ({
          metric: key,
          output: name,
          label: name,
          testSet,
          value: scores[name],
          higherIsBetter,
          utterances: utterances.ids.size,
          counts: counts[name] && totalOf(counts[name]),
        }),
      ),
    ),
  );
  return {
    format: REPORT_FORMAT,
    passed: true,
    verdict: "not gated",
    reason: "no gate is set",
    transcripts: showsTranscripts ? "shown" : "hidden",
    results,
    checks: [],
    warnings: warningsOf(run),
  };
}
