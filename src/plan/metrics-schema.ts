import * as z from "zod/mini";
import { SCORINGS } from "../metrics/error-rates/rules.js";
import type { Json } from "../support/json.js";
import { described, gateSchema } from "./gates.js";
import { TRANSCRIPTS } from "./options.js";
import { BUILT_IN_TARGETS } from "./targets.js";

const BINDING = "An SCP file's stem, such as hyp; a time-marked file's name, such as hyp.stm; or dataset:<column>";
const binding = z.union([z.string(), z.number()]);
const text = z.nullable(z.string("must be text"));

const metric = z.looseObject(
  {
    _target_: z.string("must name a metric, such as WER").check(
      z.meta({
        description: "A built-in metric, an ESPnet class path, or ./file.ts#Class",
        examples: [...BUILT_IN_TARGETS.keys()],
      }),
    ),
    ref_key: described(text, `The older way to bind ref. ${BINDING}`),
    hyp_key: described(text, `The older way to bind hyp. ${BINDING}`),
  },
  "must be a mapping, such as {_target_: WER}",
);

export const entrySchema = z.strictObject(
  {
    name: described(
      z.union([text, z.number()], "must be text"),
      "The key in metrics.json and the stem of the artifacts; needed when a class occurs twice",
    ),
    metric: metric.check(z.describe("The class, and its constructor's options")),
    inputs: described(
      z.nullable(
        z.union(
          [z.record(z.string(), binding), z.array(binding)],
          "must bind each input to an SCP file's stem or to dataset:<column>, as {ref: ref, hyp: hyp}",
        ),
      ),
      `Where each declared input is read. ${BINDING}`,
    ),
    normalizer: described(z.unknown(), "Ignored, as in ESPnet"),
    apply_to: described(z.unknown(), "Ignored, as in ESPnet"),
  },
  'must be a mapping, such as "metric: {_target_: WER}"',
);

export const transcriptsSchema = z.enum(TRANSCRIPTS);

/** The keys that this tool reads. Any other is the recipe's own, for interpolation. */
export const metricsFileSchema = z.looseObject({
  metrics: described(z.nullable(z.array(entrySchema)), "The metrics to compute (default: WER and CER)"),
  gates: described(z.nullable(z.array(gateSchema)), "The limits that a run must keep"),
  manifests: described(
    z.nullable(z.record(z.string(), z.string())),
    "For each test set, where dataset:<column> is read: JSON Lines, CSV, TSV or a Kaldi data directory",
  ),
  baseline: described(text, "An output or inference folder, a report, a metrics.json or git:REF"),
  transcripts: described(z.nullable(transcriptsSchema), "Whether transcript text is printed, rendered or uploaded"),
  inference_dir: described(text, "The folder with one subfolder for each test set (default: the inference config's)"),
  defaults: described(z.nullable(z.array(z.unknown())), "Other files to merge into this one"),
});

/** The JSON Schema of metrics.yaml, for editors. */
export function metricsJsonSchema(): Json {
  const schema = z.toJSONSchema(metricsFileSchema, {
    target: "draft-7",
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema === metricsFileSchema) jsonSchema.title = "speech-measure metrics config";
      // Each metric checks its own options; these are offered for completion.
      if (jsonSchema.properties?._target_) {
        jsonSchema.properties.scoring = {
          description: "Whose scoring rules to follow",
          examples: [...SCORINGS, "pyannote", "md-eval"],
        };
        jsonSchema.properties.clean_types = { description: "Text cleaners to apply to both sides, in order" };
        jsonSchema.properties.bpemodel = { description: "The SentencePiece model, for TER" };
      }
    },
  });
  return asWritten(schema as Json);
}

/** The schema describes resolved values, but any key in a file may hold `${...}`, and a name may look like a number. */
function asWritten(schema: Json, key = ""): Json {
  if (Array.isArray(schema)) return schema.map((item) => asWritten(item));
  if (schema === null || typeof schema !== "object") return schema;
  const members = Object.entries(schema).map(([name, member]): [string, Json] => {
    if (key !== "properties" || member === null || typeof member !== "object" || Array.isArray(member)) {
      return [name, asWritten(member, name)];
    }
    const others: Json[] = [{ type: "string", pattern: "\\$\\{" }];
    if (name === "test_sets") others.push({ type: ["string", "number", "array"], minItems: 1 });
    return [name, { description: member.description ?? "", anyOf: [asWritten(member), ...others] }];
  });
  return Object.fromEntries(members);
}
