import * as z from "zod/mini";
import { choice, compareOptions, filled, flag, group, list, METRICS } from "./options.js";

export const TABLE_FORMATS = ["text", "markdown", "latex", "csv", "json"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const { metricsConfig, noConfig, json, transcripts } = compareOptions.shape;

/** The runs are arguments, not options. */
export const tableOptions = z.strictObject({
  metricsConfig,
  noConfig,
  ...METRICS,
  ...group("Output", {
    names: list(filled, "NAMES", "A name for each run (default: from its path)"),
    outputs: list(filled, "NAMES", "The outputs to show, such as WER (default: all)"),
    testSets: list(filled, "NAMES", "The test sets to show (default: all)"),
    reruns: flag("The runs are of one model: print the gate that allows for their noise"),
    format: choice(TABLE_FORMATS, "FORMAT", "What to print (default: text)"),
    json,
    html: flag("Also write table.html"),
    transcripts,
  }),
});

export type TableOptions = z.input<typeof tableOptions>;
