import { InputError } from "../support/errors.js";
import { LIMITS } from "./limits.js";
import type { Scalar } from "./scalars.js";

export interface Position {
  /** As `conf/metrics.yaml:4`. */
  origin: string;
  /** The folder of the file, where the paths of `load_line` and `config_path` start. */
  folder: string;
}

export interface ScalarNode {
  kind: "scalar";
  place: Position;
  value: Scalar;
  /** The text in the file. Messages quote this and never the value, which may be a secret from the environment. */
  written: string;
  /** The result of an interpolation, which is not interpolated again. */
  computed?: true;
}

export interface ListNode {
  kind: "list";
  place: Position;
  items: ConfigNode[];
}

export interface MapNode {
  kind: "map";
  place: Position;
  entries: Map<string, ConfigNode>;
}

/** A config as written: nothing in it is resolved. Nodes are never changed, so they may be shared. */
export type ConfigNode = ScalarNode | ListNode | MapNode;

export const errorAt = (place: Position, message: string): InputError => new InputError(`${place.origin}: ${message}`);

export function mapNode(place: Position, entries: Iterable<readonly [string, ConfigNode]> = []): MapNode {
  return { kind: "map", place, entries: new Map(entries) };
}

export const isNull = (node: ConfigNode): boolean => node.kind === "scalar" && node.value === null;

export const isMandatory = (node: ConfigNode): boolean =>
  node.kind === "scalar" && node.value === "???" && !node.computed;

/** The mapping that a whole-value `${a.b}` stands for. */
function mappingBehind(node: ConfigNode, root: MapNode): ConfigNode {
  const path = node.kind === "scalar" ? /^\$\{([\w.-]+)\}$/.exec(node.written)?.[1] : undefined;
  const step = (from: ConfigNode | undefined, key: string): ConfigNode | undefined =>
    from?.kind === "map" ? from.entries.get(key) : undefined;
  return path?.split(".").reduce(step, root) ?? node;
}

/** OmegaConf's merge: mappings deeply, lists replaced, null overwrites, and `???` does not. */
export function merged(bottom: MapNode, top: MapNode): MapNode {
  let copied = 0;
  const merge = (base: MapNode, over: MapNode): MapNode => {
    copied += base.entries.size;
    if (copied > LIMITS.values)
      throw errorAt(over.place, `once merged, the config has more than ${LIMITS.values} values.`);
    const result = mapNode(over.place, base.entries);
    for (const [key, node] of over.entries) {
      const old = base.entries.get(key);
      if (old && isMandatory(node)) continue;
      const under = old && node.kind === "map" ? mappingBehind(old, bottom) : undefined;
      result.entries.set(key, under?.kind === "map" && node.kind === "map" ? merge(under, node) : node);
    }
    return result;
  };
  return merge(bottom, top);
}
