import * as z from "zod/mini";
import { choice, compareOptions, filled, flag, group, list, METRICS, scoreOptions, text } from "./options.js";

export const TABLE_FORMATS = ["text", "markdown", "latex", "csv", "json"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const { metricsConfig, noConfig, json, transcripts } = compareOptions.shape;
const { inputFormat, refColumn, hypColumn, idColumn, missing } = scoreOptions.shape;

/** The runs are arguments, not options. */
export const tableOptions = z.strictObject({
  metricsConfig,
  noConfig,
  ...group("Input", {
    ref: text("PATH", "The references, for runs that are files or folders of hypotheses"),
    hyp: text("PATH", "Where each git:REF has its hypotheses (default: the one run that is such a file or folder)"),
    inputFormat,
    refColumn,
    hypColumn,
    idColumn,
    missing,
  }),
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
