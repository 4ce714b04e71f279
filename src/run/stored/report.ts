import * as z from "zod/mini";
import { gateSchema } from "../../plan/gates.js";

export const REPORT_FORMAT = 1;

const interval = z.tuple([z.number(), z.number()]);

const counts = z.object({
  hits: z.number(),
  substitutions: z.number(),
  deletions: z.number(),
  insertions: z.number(),
});

/** One column of an alignment: the reference token and the hypothesis token, null at a gap. */
const alignedPair = z.tuple([z.nullable(z.string()), z.nullable(z.string())]);

const changedUtterance = z.object({
  id: z.string(),
  tokens: z.number(),
  errorsBefore: z.number(),
  errorsAfter: z.number(),
  /** The same stretch of the reference in both, cut around the new errors. Absent where the text is hidden or gone. */
  before: z.optional(z.array(alignedPair)),
  after: z.optional(z.array(alignedPair)),
  /** Whether the utterance goes on before and after that stretch. */
  cut: z.optional(z.tuple([z.boolean(), z.boolean()])),
});

const explanation = z.object({
  /** Whether tokens are set apart by spaces, or run together as characters do. */
  unit: z.enum(["word", "character"]),
  /** Candidate minus baseline, over the compared utterances. */
  change: z.object({ substitutions: z.number(), deletions: z.number(), insertions: z.number() }),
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
  by: z.optional(z.enum(["speaker", "utterance"])),
  /** Utterances that are not in `delta`, since their references were added, removed or edited. */
  leftOut: z.optional(z.object({ added: z.number(), removed: z.number(), edited: z.number() })),
  explanation: z.optional(explanation),
});

/** What the value was computed with and on, so that a report can serve as a baseline by itself. */
const signature = z.object({
  name: z.string(),
  builtIn: z.optional(z.string()),
  settings: z.record(z.string(), z.json()),
  digests: z.optional(z.object({ references: z.number(), hypotheses: z.number() })),
});

const result = z.object({
  /** The key in metrics.json. */
  metric: z.string(),
  output: z.string(),
  /** What tables call it: the output, or `<name>.<output>` where two entries share that. */
  label: z.string(),
  testSet: z.string(),
  value: z.number(),
  higherIsBetter: z.optional(z.boolean()),
  utterances: z.number(),
  counts: z.optional(counts),
  /** The 95% interval of `value`. */
  interval: z.optional(interval),
  intervalBy: z.optional(z.enum(["speaker", "utterance"])),
  baseline: z.optional(comparison),
  /** Why there is no `baseline` here although the run has one. */
  uncompared: z.optional(z.enum(["new", "settings changed", "references changed"])),
  signature: z.optional(signature),
});

const check = z.object({
  kind: z.enum(["limit", "regression", "set-up"]),
  status: z.enum(["passed", "failed", "accepted", "not checked"]),
  /** The result that it judges, if it judges one. */
  label: z.optional(z.string()),
  testSet: z.optional(z.string()),
  /** The kind of error that it judges, where its gate has `of`. */
  of: gateSchema.shape.of,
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
export type Comparison = z.infer<typeof comparison>;
export type Explanation = z.infer<typeof explanation>;
export type ChangedUtterance = z.infer<typeof changedUtterance>;
export type AlignedPair = z.infer<typeof alignedPair>;
export type Check = z.infer<typeof check>;
