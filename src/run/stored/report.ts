import * as z from "zod/mini";
import { amountOf, editRate } from "../../metrics/rate.js";
import { gateSchema } from "../../plan/gates.js";
import { alignedPair, causes, detailFields, resampled } from "./detail.js";
import { REPORT_FORMAT } from "./encoding.js";
import { doubtSchema, inputSchema, numbersByName } from "./header.js";
import { bestSchema, intervalSchema as interval, pointSchema } from "./history.js";

const changedUtterance = z.object({
  id: z.string(),
  /** For an error rate: the size of the reference, and the errors. */
  tokens: z.optional(z.number()),
  errorsBefore: z.optional(z.number()),
  errorsAfter: z.optional(z.number()),
  /** For any other output: this utterance's score by itself, where it has one. */
  valueBefore: z.optional(z.number()),
  valueAfter: z.optional(z.number()),
  /** For a metric that does not align: the start of each text. Absent where that is hidden or gone. */
  texts: z.optional(
    z.object({ ref: z.optional(z.string()), old: z.optional(z.string()), new: z.optional(z.string()) }),
  ),
  /** The same stretch of the reference in both, cut around the new errors. Absent where the text is hidden or gone. */
  before: z.optional(z.array(alignedPair)),
  after: z.optional(z.array(alignedPair)),
  /** Whether the utterance goes on before and after that stretch. */
  cut: z.optional(z.tuple([z.boolean(), z.boolean()])),
});

const explanation = z.object({
  /** Whether tokens are set apart by spaces, or run together as characters do. */
  unit: z.enum(["word", "character"]),
  /** For each kind of an error rate's errors: candidate minus baseline, over the compared utterances. */
  change: numbersByName,
  worse: z.number(),
  better: z.number(),
  worst: z.array(changedUtterance),
  /** Errors that became more frequent. `before` is absent where the baseline's text was left behind. */
  confusions: z.array(z.object({ pair: alignedPair, before: z.optional(z.number()), after: z.number() })),
  speakers: z.array(z.object({ name: z.string(), tokens: z.number(), before: z.number(), after: z.number() })),
});

const comparison = z.object({
  value: z.number(),
  /** Candidate minus baseline, in points. */
  delta: z.number(),
  /** The 95% interval of `delta`, and what was resampled for it. */
  interval: z.optional(interval),
  by: z.optional(resampled),
  /** Utterances that are not in `delta`, since their references were added, removed or edited. */
  leftOut: z.optional(z.object({ added: z.number(), removed: z.number(), edited: z.number() })),
  explanation: z.optional(explanation),
  causes: z.optional(causes),
});

/** What the value was computed with and on, so that a report can serve as a baseline by itself. */
const signature = z.object({
  name: z.string(),
  builtIn: z.optional(z.string()),
  settings: z.record(z.string(), z.json()),
  digests: z.optional(numbersByName),
  inputs: z.optional(z.array(inputSchema)),
});

const resultFields = z.object({
  /** The key in metrics.json. */
  metric: z.string(),
  output: z.string(),
  /** What tables call it: the output, or `<name>.<output>` where two entries share that. */
  label: z.string(),
  testSet: z.string(),
  value: z.number(),
  higherIsBetter: z.optional(z.boolean()),
  /** The decimal places that `value` is rounded to. */
  places: z.optional(z.int().check(z.minimum(0), z.maximum(15))),
  /** 0 where that is not known. */
  utterances: z.number(),
  /** An error rate's sums: for edits, `hits`, `substitutions`, `deletions` and `insertions`. */
  counts: z.optional(numbersByName),
  /** Which of the counts are errors, the size of the reference, and what that size counts. */
  rate: z.optional(z.object({ errors: z.array(z.string()), size: z.number(), unit: z.string() })),
  /** The reasons why it passes no gate until it is accepted. */
  tooGood: z.optional(z.array(doubtSchema)),
  /** The 95% interval of `value`. */
  interval: z.optional(interval),
  intervalBy: z.optional(resampled),
  baseline: z.optional(comparison),
  /** Why there is no `baseline` here although the run has one. */
  uncompared: z.optional(z.enum(["new", "settings changed", "references changed"])),
  /** The earlier runs on the same yardstick, oldest first. This run is not among them. */
  history: z.optional(z.array(pointSchema)),
  /** What `max_drift` measures from, for the score and each kind of its errors. Absent where that is this run. */
  best: z.optional(z.array(bestSchema)),
  ...detailFields,
  signature: z.optional(signature),
});

/** The first release wrote no `rate`, since its counts were always those of edits. */
function withRate(fields: z.infer<typeof resultFields>): z.infer<typeof resultFields> {
  if (!fields.counts || fields.rate) return fields;
  const edits = editRate();
  return {
    ...fields,
    rate: { errors: [...edits.errors], size: amountOf(edits, "size", fields.counts), unit: "token" },
  };
}

const result = z.pipe(resultFields, z.transform(withRate));

const check = z.object({
  /** What was checked, in a form that is the same from run to run. */
  id: z.optional(z.string()),
  kind: z.enum(["limit", "regression", "set-up"]),
  status: z.enum(["passed", "failed", "accepted", "not checked"]),
  /** The result that it judges, if it judges one. */
  label: z.optional(z.string()),
  testSet: z.optional(z.string()),
  /** The kind of error that it judges, where its gate has `of`. */
  of: gateSchema.shape.of,
  /** For a regression: by how many points the result got worse. */
  worsening: z.optional(z.number()),
  /** Whether the report's `reason` says all that the message does. */
  inReason: z.optional(z.boolean()),
  /** One plain sentence, free of transcript text. */
  message: z.string(),
});

export const reportSchema = z.object({
  format: z.literal(REPORT_FORMAT),
  passed: z.boolean(),
  verdict: z.enum(["passed", "failed", "accepted", "not checked", "not gated"]),
  /** The reason for the verdict: one plain line, free of transcript text. */
  reason: z.string(),
  transcripts: z.enum(["shown", "hidden"]),
  /** What was scored, and the metrics config that was read, if one was. */
  scored: z.optional(z.object({ label: z.string(), config: z.optional(z.string()) })),
  /** This run's `--revision`. */
  revision: z.optional(z.string()),
  baseline: z.optional(z.object({ label: z.string(), settingsKnown: z.boolean(), sameHypotheses: z.boolean() })),
  results: z.array(result),
  checks: z.array(check),
  /** The gates that were in force. */
  gates: z.optional(z.array(gateSchema)),
  /** Plain sentences on what may make a score misleading. */
  warnings: z.array(z.string()),
});

export type Report = z.infer<typeof reportSchema>;
export type Result = z.infer<typeof result>;
export type BaselineResult = z.infer<typeof comparison>;
export type Explanation = z.infer<typeof explanation>;
export type ChangedUtterance = z.infer<typeof changedUtterance>;
export type AlignedPair = z.infer<typeof alignedPair>;
export type Check = z.infer<typeof check>;
