import * as z from "zod/mini";

/** Two speakers who were taken for one person. One who has no partner has null for it. Few runs need it built. */
export const speakerPairSchema = () =>
  z.object({
    ref: z.nullable(z.string()),
    hyp: z.nullable(z.string()),
    /** The pair's errors and its reference's size, where errors belong to one pair. */
    errors: z.optional(z.number()),
    size: z.optional(z.number()),
    /** Otherwise, the scored seconds in which both talk. */
    shared: z.optional(z.number()),
  });
