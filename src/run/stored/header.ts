import * as z from "zod/mini";
import type { FieldKind } from "../../metrics/field.js";
import { KINDS, ROLES } from "../../metrics/field.js";
import { gateSchema } from "../../plan/gates.js";
import { lineSchema } from "./history.js";

/** Each names a file or a folder of the run, so none may be a path. */
export const fileName = z.string().check(z.regex(/^(?!\.\.?$)[^/\\\0]+$/));
export const count = z.int().check(z.minimum(0));
/** An index into `sections`. */
const section = count;
/** An index into the list in the file of text states. */
const inTextFile = count;
const names = z.array(z.string());
export const numbersByName = z.record(z.string(), z.number());

export const stateSchema = z.record(z.string(), z.union([z.number(), z.array(z.unknown()), numbersByName]));
export const keysSchema = z.array(z.tuple([z.string(), z.string()]));
export const doubtSchema = z.object({
  message: z.string(),
  tooGood: z.optional(z.enum(["always", "unless the baseline was as good"])),
});

/** Some columns of a table, row after row: whole numbers as LEB128, or doubles. */
const columns = z.object({ names, type: z.enum(["whole", "double"]), values: section });

const keyedColumns = z.object({
  names,
  keys: z.union([keysSchema, inTextFile]),
  starts: section,
  slots: section,
  values: section,
});

const source = z.object({ format: z.string(), path: z.string(), column: z.optional(z.string()) });

/** The keys that format 1 has too. */
export const MEASUREMENT_KEYS = {
  testSet: fileName,
  scores: numbersByName,
  state: z.optional(stateSchema),
  textState: z.optional(inTextFile),
  /** An index into `utterances`. */
  utterances: count,
  tallies: numbersByName,
  editsBytes: z.optional(count),
};

export const METRIC_KEYS = {
  key: z.string(),
  name: z.string(),
  stem: fileName,
  builtIn: z.optional(z.string()),
  outputs: z.array(
    z.object({
      name: z.string(),
      higherIsBetter: z.optional(z.boolean()),
      places: z.optional(count),
      secondary: z.optional(z.boolean()),
    }),
  ),
  settings: z.record(z.string(), z.json()),
};

export const attributeSchema = z.object({ names, ofRow: section });

const measurement = z.object({
  ...MEASUREMENT_KEYS,
  columns: z.array(columns),
  keyed: z.optional(keyedColumns),
  rates: z.record(
    z.string(),
    z.object({
      errors: z.readonly(names),
      size: z.readonly(names),
      prefix: z.optional(z.string()),
      unit: z.optional(z.string()),
    }),
  ),
  digests: z.record(z.string(), section),
  doubts: z.array(doubtSchema),
  alignmentBytes: z.optional(count),
  detailsBytes: z.optional(count),
  /** For a shard. The paths start at its output folder. */
  sources: z.optional(z.record(z.string(), source)),
});

export const inputSchema = z.object({
  name: z.string(),
  kind: z.enum(Object.keys(KINDS) as FieldKind[]),
  role: z.enum(ROLES),
});

const metric = z.object({
  ...METRIC_KEYS,
  inputs: z.array(inputSchema),
  unit: z.optional(z.enum(["word", "character"])),
  hasPublicKeys: z.optional(z.boolean()),
  measurements: z.array(measurement),
});

/** The JSON line of the state file. */
export const headerSchema = z.object({
  gates: z.array(gateSchema),
  metrics: z.array(metric),
  history: z.optional(z.array(lineSchema)),
  utterances: z.array(z.object({ rows: count, ids: section, attributes: z.record(z.string(), attributeSchema) })),
  /** The byte length of each binary section that follows the line. */
  sections: z.array(count),
  /** The CRC-32 of the file of text states that belongs to this run. */
  textStates: z.optional(count),
});

export type Header = z.infer<typeof headerSchema>;
export type StoredMeasurement = z.infer<typeof measurement>;
