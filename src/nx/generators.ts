import type { GeneratorCallback, Tree } from "@nx/devkit";
import { withSlashes } from "../support/disk.js";
import { loadDevkit } from "./devkit.js";
import { reloadPlugins } from "./nx22-daemon.js";
import { PLUGIN } from "./options.js";
import type { PluginOptions } from "./plugin.js";

/** Registers the plugin. `nx add speech-measure` runs this. */
export async function init(
  tree: Tree,
  { targetName = "measure", dependsOn }: PluginOptions,
): Promise<GeneratorCallback | undefined> {
  const { readJson, writeJson } = await loadDevkit();
  const nxJson = tree.exists("nx.json") ? readJson(tree, "nx.json") : {};
  const plugins: (string | { plugin: string })[] = nxJson.plugins ?? [];
  if (plugins.some((entry) => (typeof entry === "string" ? entry : entry.plugin) === PLUGIN)) return undefined;
  const entry = { plugin: PLUGIN, options: { targetName, dependsOn } };
  writeJson(tree, "nx.json", { ...nxJson, plugins: [...plugins, entry] });
  return () => reloadPlugins(tree.root);
}

export interface ConfigOptions {
  directory: string;
  maxWer: number;
  inferenceDir?: string;
}

const starter = (maxWer: number): string => `# WER and CER are scored by default. To choose the metrics:
# metrics:
#   - metric:
#       _target_: WER
#       clean_types: [whisper_en]
#     inputs: { ref: ref, hyp: hyp }

gates:
  - metric: WER
    max: ${maxWer} # percent, on each test set
`;

/** Writes a recipe's first conf/metrics.yaml. */
export async function config(
  tree: Tree,
  { directory, maxWer, inferenceDir }: ConfigOptions,
): Promise<GeneratorCallback | undefined> {
  const { joinPathFragments } = await loadDevkit();
  const inConf = (name: string): string => joinPathFragments(withSlashes(directory), "conf", name);
  const path = inConf("metrics.yaml");
  if (tree.exists(path)) throw new Error(`${path} exists already. Add a "gates:" list to it, or remove it first.`);
  const folder = inferenceDir ?? (tree.exists(inConf("inference.yaml")) ? undefined : "exp/inference");
  const head = folder
    ? `# A subfolder for each test set, with ref.scp and hyp.scp.\ninference_dir: ${JSON.stringify(withSlashes(folder))}\n\n`
    : "";
  tree.write(path, head + starter(maxWer));
  return init(tree, {});
}
