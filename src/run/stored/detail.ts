import * as z from "zod/mini";
import { intervalSchema as interval } from "./history.js";
import { speakerPairSchema } from "./speaker-pair.js";

// The parts of a report's result that look inside its score.

/** What an interval resampled: an attribute such as `speaker`, or `utterance`. */
export const resampled = z.string();

/** One column of an alignment: the reference token and the hypothesis token, null at a gap. */
export const alignedPair = z.tuple([z.nullable(z.string()), z.nullable(z.string())]);

/** By the cause's name. They add up to the score's errors or, for a change, to the errors that it added. */
export const causes = z.record(
  z.string(),
  z.object({
    errors: z.number(),
    /** Those errors as a share of the reference, in percent. */
    points: z.number(),
    /** How many have such errors or, for a change, more of them. Then the ids of those with most. */
    utterances: z.number(),
    examples: z.array(z.string()),
    /** A cleaner that would remove these errors, and the one language that it suits. */
    remedy: z.optional(z.object({ cleaner: z.string(), language: z.optional(z.string()) })),
  }),
);

const slice = z.object({
  name: z.string(),
  /** Rounded as the result's is. Absent where its rows give none, as with no reference. */
  value: z.optional(z.number()),
  utterances: z.number(),
  /** For an error rate: the size of the reference, and the errors. */
  tokens: z.optional(z.number()),
  errors: z.optional(z.number()),
  /** The 95% interval of `value`, and what was resampled for it. */
  interval: z.optional(interval),
  intervalBy: z.optional(resampled),
  /** Over the utterances that both runs have. The interval is at 95%, and is not corrected for the number of slices. */
  baseline: z.optional(
    z.object({ value: z.number(), delta: z.number(), interval: z.optional(interval), by: z.optional(resampled) }),
  ),
});

const speakerPair = speakerPairSchema();

const worstUtterance = z.object({
  id: z.string(),
  /** For an error rate: the size of the reference, and the errors. */
  tokens: z.optional(z.number()),
  errors: z.optional(z.number()),
  /** For any other output: this utterance's score by itself, where it has one. */
  value: z.optional(z.number()),
  /** The stretch with the most errors, and whether the utterance goes on before and after it. Absent where the text is hidden or gone. */
  alignment: z.optional(z.array(alignedPair)),
  cut: z.optional(z.tuple([z.boolean(), z.boolean()])),
  /** For a metric that does not align: the start of each text. Absent likewise. */
  texts: z.optional(z.object({ ref: z.optional(z.string()), hyp: z.optional(z.string()) })),
  /** In place of those, for a metric that pairs speakers. Absent likewise. */
  pairs: z.optional(z.array(speakerPair)),
});

const breakdown = z.object({
  /** Whether tokens are set apart by spaces, or run together as characters do. */
  unit: z.enum(["word", "character"]),
  /** The utterances that have an error or, for any other output, that pull it the wrong way. */
  faulty: z.number(),
  worst: z.array(worstUtterance),
  /** The most frequent errors. None where the text is hidden or gone. */
  confusions: z.array(z.object({ pair: alignedPair, count: z.number() })),
  /** How many of the errors are due to something that the metric tells apart, such as wrong speakers, and their percentage of all. */
  dueTo: z.optional(z.array(z.object({ name: z.string(), errors: z.number(), share: z.number() }))),
  /** What a reader must know of the settings to compare the score with another tool's. */
  remark: z.optional(z.string()),
});

export const detailFields = {
  causes: z.optional(causes),
  /** By attribute. Ranges are in ascending order. Of other slices, the worst come first, or those that got worse by most. */
  slices: z.optional(z.record(z.string(), z.array(slice))),
  /** For an attribute with more slices than a report lists: how many more. */
  slicesLeftOut: z.optional(z.record(z.string(), z.number())),
  /** Where the score's errors are, whatever the baseline. */
  breakdown: z.optional(breakdown),
};

export type Causes = z.infer<typeof causes>;
export type SliceResult = z.infer<typeof slice>;
export type SpeakerPair = z.infer<typeof speakerPair>;
export type Breakdown = z.infer<typeof breakdown>;
export type WorstUtterance = z.infer<typeof worstUtterance>;
export type Detail = z.infer<z.ZodMiniObject<typeof detailFields>>;
