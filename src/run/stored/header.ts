import * as z from "zod/mini";
import { BUILT_IN_NAMES } from "../../engine/built-ins.js";
import { gateSchema } from "../../plan/gates.js";

/** Each names a file or a folder of the run, so none may be a path. */
const fileName = z.string().check(z.regex(/^(?!\.\.?$)[^/\\\0]+$/));
const count = z.int().check(z.minimum(0));
/** An index into `sections`. */
const section = count;

export const stateSchema = z.record(z.string(), z.union([z.number(), z.array(z.unknown())]));

const measurement = z.object({
  testSet: fileName,
  scores: z.record(z.string(), z.number()),
  state: z.optional(stateSchema),
  /** An index into the list in the file of text states. */
  textState: z.optional(count),
  /** An index into `utterances`. */
  utterances: count,
  counts: z.record(z.string(), section),
  referenceDigests: z.optional(section),
  hypothesisDigests: z.optional(section),
  tallies: z.record(z.string(), z.number()),
  editsBytes: z.optional(count),
});

const metric = z.object({
  key: z.string(),
  name: z.string(),
  stem: fileName,
  builtIn: z.optional(z.enum(BUILT_IN_NAMES)),
  outputs: z.array(z.object({ name: z.string(), higherIsBetter: z.optional(z.boolean()) })),
  settings: z.record(z.string(), z.json()),
  measurements: z.array(measurement),
});

const utterances = z.object({
  rows: count,
  ids: section,
  speakers: z.optional(z.object({ names: z.array(z.string()), ofRow: section })),
});

/** The JSON line of the state file. */
export const headerSchema = z.object({
  gates: z.array(gateSchema),
  metrics: z.array(metric),
  utterances: z.array(utterances),
  /** The byte length of each binary section that follows the line. */
  sections: z.array(count),
  /** The CRC-32 of the file of text states that belongs to this run. */
  textStates: z.optional(count),
});

export type Header = z.infer<typeof headerSchema>;
export type StoredMeasurement = z.infer<typeof measurement>;
