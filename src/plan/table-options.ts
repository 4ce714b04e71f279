import * as z from "zod/mini";
import { oneOf } from "../support/choice.js";
import { compareOptions } from "./options.js";

export const TABLE_FORMATS = ["text", "markdown", "latex", "csv", "json"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const { metricsConfig, noConfig, json, html, transcripts } = compareOptions.shape;
const names = z.optional(z.array(z.string().check(z.minLength(1, "has an empty name")), "must be a list"));

/** The runs are arguments, not options. */
export const tableOptions = z.strictObject({
  metricsConfig,
  noConfig,
  names,
  outputs: names,
  testSets: names,
  reruns: z.optional(z.boolean("must be true or false")),
  format: z.optional(oneOf(TABLE_FORMATS)),
  json,
  html,
  transcripts,
});

export type TableOptions = z.input<typeof tableOptions>;
