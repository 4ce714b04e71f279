import { join } from "node:path";
import { ConfigLoader } from "../omegaconf/config-file.js";
import { readText } from "../omegaconf/read-text.js";
import { type ConfigNode, isNull, type MapNode } from "../omegaconf/tree.js";
import { gateSchema } from "../plan/gates.js";
import { metricsFileSchema } from "../plan/metrics-schema.js";
import { namesIn } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";

// Other tools have a conf/metrics.yaml too. In doubt a file is ours: a stray target fails aloud, a missing one skips gates.

const OUR_KEYS = new Set(Object.keys(metricsFileSchema.shape));
const TELLING_KEYS = ["inference_dir", "exp_dir", "exp_tag", "gates"];

/** As in `metrics:` or `gates:`, even where the list is misspelt or misplaced. */
function isOurEntry(node: ConfigNode): boolean {
  const metric = node.kind === "map" && node.entries.get("metric");
  if (!metric) return false;
  if (metric.kind === "map") return metric.entries.has("_target_");
  return node.entries.size > 1 && [...node.entries.keys()].every((key) => key in gateSchema.shape);
}

function hasOurEntry(config: MapNode): boolean {
  // A set's iteration reaches what is added on the way, and an alias only once.
  const nodes = new Set<ConfigNode>([config]);
  for (const node of nodes) {
    if (node.kind === "list" && node.items.some(isOurEntry)) return true;
    if (node.kind !== "scalar")
      for (const child of node.kind === "list" ? node.items : node.entries.values()) nodes.add(child);
  }
  return false;
}

const hasInferenceConfig = (root: string): boolean =>
  ["conf", "conf/tuning"].some((folder) => namesIn(join(root, folder)).some((name) => /^infer.*\.ya?ml$/i.test(name)));

function isOurs(config: MapNode, root: string, hasOptions: boolean): boolean {
  const { entries } = config;
  if (TELLING_KEYS.some((key) => entries.has(key)) || hasOurEntry(config)) return true;
  // ESPnet's recipes may leave everything to the defaults, in a file of comments.
  const metrics = entries.get("metrics");
  const addsNothing = [...entries.keys()].every((key) => OUR_KEYS.has(key)) && (!metrics || isNull(metrics));
  return addsNothing && (hasOptions || hasInferenceConfig(root));
}

/** A file that does not load is told by its keys' names, so that a slip in a recipe fails its task. */
function looksOurs(text: string): boolean {
  const keys = [...text.matchAll(/^["']?([\w.-]+)["']?\s*:/gm)].map(([, key]) => key);
  return (
    keys.some((key) => TELLING_KEYS.includes(key)) ||
    /\bmetric:[\s{]*_target_|^\s+gates:/m.test(text) ||
    (keys.length > 0 && keys.every((key) => OUR_KEYS.has(key)))
  );
}

/** Whether a folder's metrics config is a recipe's. `hasOptions` says that the target has options, which may name the data. */
export function isRecipeConfig(root: string, config: string, hasOptions: boolean): boolean {
  const path = join(root, config);
  const loaded = orInputError(() => new ConfigLoader(root).load(path, config));
  if (!(loaded instanceof InputError)) return isOurs(loaded, root, hasOptions);
  const text = orInputError(() => readText(path, root, config));
  return text instanceof InputError || looksOurs(text);
}
