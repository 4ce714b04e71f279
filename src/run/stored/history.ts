import * as z from "zod/mini";

export const intervalSchema = z.tuple([z.number(), z.number()]);

export const pointSchema = z.object({
  revision: z.optional(z.string()),
  value: z.number(),
  interval: z.optional(intervalSchema),
  /** Whether that run was an accepted change. */
  accepted: z.optional(z.boolean()),
});

/** The best run since the last accepted change. Where no direction is better, the first. */
export const bestSchema = z.object({
  /** The kind of error that it was best at, if not the whole score. */
  of: z.optional(z.string()),
  revision: z.optional(z.string()),
  value: z.number(),
  /** The sum of the unrounded changes since. Each was over the utterances that both its runs had. */
  delta: z.number(),
});

/** One output on one test set through time. */
export const lineSchema = z.object({
  metric: z.string(),
  output: z.string(),
  testSet: z.string(),
  /** Oldest first. The last is the run that stored them. */
  points: z.array(pointSchema),
  /** It lacks what the run that stored it is the best at. */
  best: z.optional(z.array(bestSchema)),
});

export type Point = z.infer<typeof pointSchema>;
export type Best = z.infer<typeof bestSchema>;
export type Line = z.infer<typeof lineSchema>;
