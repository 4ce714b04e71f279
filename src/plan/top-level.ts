import { distance } from "fastest-levenshtein";
import { type ConfigNode, errorAt, type MapNode } from "../omegaconf/tree.js";
import { gateSchema } from "./gates.js";
import { metricsFileSchema } from "./metrics-schema.js";

const OURS = Object.keys(metricsFileSchema.shape);

/** Keys that do nothing at the top level, with where they belong. */
const MISPLACED = new Map([
  ...Object.keys(gateSchema.shape).map((key) => [key, "an entry of gates:"] as const),
  ["metric", "an entry of metrics: or gates:"],
  ["inputs", "an entry of metrics:"],
  ...["clean_types", "scoring", "bpemodel"].map((key) => [key, "the metric: of an entry of metrics:"] as const),
]);

function isNearMiss(key: string, ours: string): boolean {
  const typed = key.toLowerCase();
  if (Math.abs(typed.length - ours.length) > 2) return false;
  const sorted = (text: string): string => [...text].sort().join("");
  const apart = distance(typed, ours);
  return apart <= 1 || (apart === 2 && (ours.length >= 8 || sorted(typed) === sorted(ours)));
}

/** The words inside `${...}`, and every node that is used below the top level, as an alias is. */
function collectUses(node: ConfigNode, uses: Set<string | ConfigNode>): void {
  if (node.kind === "scalar") {
    for (const [, word] of node.written.matchAll(/(?:\$\{|oc\.select:)[ .]*([\w-]+)/g)) uses.add(word ?? "");
    return;
  }
  for (const child of node.kind === "list" ? node.items : node.entries.values()) {
    if (uses.has(child)) continue;
    uses.add(child);
    collectUses(child, uses);
  }
}

/** A metrics config may have keys of its own, but a mistyped `gates:` must not pass for one. */
export function checkTopLevel(config: MapNode): void {
  const uses = new Set<string | ConfigNode>();
  for (const node of config.entries.values()) collectUses(node, uses);
  for (const [key, node] of config.entries) {
    if (uses.has(key) || uses.has(node)) continue;
    const indented = node.kind === "map" ? node.entries.get("gates") : undefined;
    if (indented) throw errorAt(indented.place, `"gates" does nothing under "${key}". It belongs at the top level.`);
    if (OURS.includes(key)) continue;
    const meant = OURS.find((ours) => isNearMiss(key, ours));
    if (meant)
      throw errorAt(node.place, `unknown key "${key}". Did you mean "${meant}"? If not, give it another name.`);
    const home = MISPLACED.get(key);
    if (home) throw errorAt(node.place, `"${key}" does nothing at the top level. It belongs in ${home}`);
  }
}
