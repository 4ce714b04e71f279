import { extname } from "node:path";
import { pathFrom, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { LIMITS } from "./limits.js";
import { readText } from "./read-text.js";
import { type ConfigNode, errorAt, isNull, type MapNode, mapNode, merged } from "./tree.js";
import { parseYaml } from "./yaml-file.js";

const SELF = "_self_";

/** Reads one config with the files that its `defaults:` lists include. */
export class ConfigLoader {
  readonly files: string[] = [];
  private size = 0;

  constructor(private readonly root: string) {}

  load(path: string, askedBy: string, including: string[] = []): MapNode {
    const chain = [...including, path];
    const refused = (problem: string): InputError => new InputError(`${askedBy}: ${problem}`);
    if (including.includes(path)) {
      throw refused(`the defaults form a cycle: ${chain.map((file) => shownPath(this.root, file)).join(" -> ")}.`);
    }
    if (including.length > LIMITS.includeDepth)
      throw refused(`defaults are nested more than ${LIMITS.includeDepth} deep.`);
    if (this.files.push(path) > LIMITS.includes)
      throw refused(`the config includes more than ${LIMITS.includes} files.`);
    const text = readText(path, this.root, askedBy);
    this.size += text.length;
    if (this.size > LIMITS.bytes)
      throw refused(`with its includes, the config is larger than ${LIMITS.bytes >> 20} MiB.`);

    const own = parseYaml(text, path, shownPath(this.root, path));
    const defaults = own.entries.get("defaults");
    own.entries.delete("defaults");
    if (!defaults || isNull(defaults)) return own;
    if (defaults.kind !== "list")
      throw errorAt(defaults.place, 'defaults must be a list, with lines such as "- base".');
    const layers = defaults.items.flatMap((entry) => this.layersOf(entry, own, chain));
    if (!layers.includes(own)) layers.push(own);
    return { ...layers.reduce((base, layer) => merged(base, layer)), place: own.place };
  }

  private layersOf(entry: ConfigNode, own: MapNode, chain: string[]): MapNode[] {
    const include = (name: string): MapNode => {
      const file = extname(name) === ".yaml" || extname(name) === ".yml" ? name : `${name}.yaml`;
      return this.load(pathFrom(entry.place.folder, file), entry.place.origin, chain);
    };
    const malformed = (): InputError => errorAt(entry.place, 'an entry of defaults is a file name or "key: name".');
    if (entry.kind === "list" || isNull(entry)) throw malformed();
    if (entry.kind === "scalar") return [entry.written === SELF ? own : include(entry.written)];
    return [...entry.entries].flatMap(([key, name]) => {
      if (name.kind !== "scalar") throw malformed();
      if (isNull(name)) return [];
      const file = withSlashes(name.written).includes("/") ? name.written : `${key}/${name.written}`;
      return mapNode(entry.place, [[key, include(file)]]);
    });
  }
}
