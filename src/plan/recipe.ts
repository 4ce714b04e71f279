import { join, parse } from "node:path";
import { ConfigLoader } from "../omegaconf/config-file.js";
import { evaluate } from "../omegaconf/evaluate.js";
import { type Resolution, Setting } from "../omegaconf/setting.js";
import { type ConfigNode, errorAt, isMandatory, isNull, type MapNode, mapNode, merged } from "../omegaconf/tree.js";
import { namesIn, pathFrom, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { pathLabel } from "../support/paths.js";
import type { MeasureOptions } from "./options.js";
import type { Provenance } from "./plan.js";
import { checkTopLevel } from "./top-level.js";

type Role = "training" | "inference" | "metrics";

export type RecipeOptions = Pick<MeasureOptions, `${Role}Config` | "noConfig" | "expDir" | "inferenceDir" | "hyp">;

interface Choice extends RecipeOptions {
  /** Whether the files were found in conf/ and not passed. */
  found?: true;
  /** The training configs in conf/, when there are several and none is the default. */
  ambiguous?: string[];
}

export interface Recipe {
  /** The metrics config with all that it inherits. */
  config: Setting;
  /** One of this tool's own keys, unless null. They are not inherited from training, where they may mean something else. */
  own(key: string): Setting | undefined;
  /** The earlier stages, where their configs were read. */
  training: Setting | undefined;
  inference: Setting | undefined;
  /** Whether any setting that has been read so far passes a test. */
  hasUsed(test: (setting: Setting) => boolean): boolean;
  hasMetrics: boolean;
  /** What has been read so far. */
  provenance(): Provenance;
}

const FOLDERS = { recipe_dir: ".", data_dir: "${recipe_dir}/data", exp_dir: "${recipe_dir}/exp/${exp_tag}" };

/** The path keys of ESPnet's templates, which lie under each config. */
const TEMPLATES: Record<Role, Record<string, string | null>> = {
  training: { ...FOLDERS, exp_tag: "${self_name:}", stats_dir: "${recipe_dir}/exp/stats" },
  inference: { inference_dir: "${exp_dir}/${self_name:}", dataset: null },
  metrics: {},
};

/** Older recipes leave these blank for the earlier stage to fill in. */
const PLACEHOLDERS = ["exp_tag", "exp_dir", "inference_dir"];

/** A role's file in conf/. Another spelling counts too, or its gates would be passed over in silence. */
export function inConf(root: string, role: Role): string | undefined {
  const names = namesIn(join(root, "conf")).filter((name) =>
    [`${role}.yaml`, `${role}.yml`].includes(name.toLowerCase()),
  );
  const name = names.find((each) => each === `${role}.yaml`) ?? names[0];
  return name && `conf/${name}`;
}

/** The configs of a run: those that were passed, with the usual metrics config. With no flag at all, those in conf/. */
export function chooseConfigs(options: RecipeOptions, root: string): Choice {
  const { trainingConfig, inferenceConfig, metricsConfig, inferenceDir, hyp, noConfig } = options;
  const named = trainingConfig ?? inferenceConfig ?? metricsConfig;
  if (noConfig && named) throw new InputError(`--no_config does not go with the config ${named}. Drop one of them.`);
  if (noConfig) return options;
  if (named ?? inferenceDir ?? hyp) return { ...options, metricsConfig: metricsConfig ?? inConf(root, "metrics") };
  const trainings = ["conf", "conf/tuning"].flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) => (/^train.*\.ya?ml$/.test(name) ? `${folder}/${name}` : [])),
  );
  const training = inConf(root, "training") ?? (trainings.length === 1 ? trainings[0] : undefined);
  return {
    ...options,
    trainingConfig: training,
    inferenceConfig: inConf(root, "inference"),
    metricsConfig: inConf(root, "metrics"),
    found: true,
    ambiguous: !training && trainings.length > 1 ? trainings : undefined,
  };
}

function remedyFor(key: string, choice: Choice): string {
  if (choice.ambiguous) {
    const others = (["inference", "metrics"] as const).map((role) =>
      choice[`${role}Config`] ? ` --${role}_config ${choice[`${role}Config`]}` : "",
    );
    const names = choice.ambiguous.join(", ");
    return ` There are several training configs (${names}); choose one with --training_config FILE${others.join("")}.`;
  }
  if (key === "exp_tag") return " Pass --training_config or --exp_dir, or set exp_tag or exp_dir in the config.";
  return choice.trainingConfig ? "" : " If the training config sets it, pass --training_config.";
}

function builtIn(origin: string, root: string, values: Record<string, string | null>, computed?: true): MapNode {
  const place = { origin, folder: root };
  const node = (value: string | null): ConfigNode => ({ kind: "scalar", place, value, written: value ?? "", computed });
  return mapNode(
    place,
    Object.entries(values).map(([key, value]) => [key, node(value)]),
  );
}

class Stages {
  readonly resolution: Resolution;

  constructor(
    private readonly choice: Choice,
    private readonly host: Host,
  ) {
    this.resolution = { host, files: new Set(), used: new Set(), pending: [], depth: 0, expansion: 0 };
  }

  read(role: Role): MapNode | undefined {
    const typed = this.choice[`${role}Config`];
    if (typed === undefined) return undefined;
    const loader = new ConfigLoader(this.host.root);
    const own = loader.load(pathFrom(this.host.root, typed), `--${role}_config`);
    for (const file of loader.files) this.resolution.files.add(file);
    for (const key of role === "training" ? [] : PLACEHOLDERS) {
      const node = own.entries.get(key);
      if (node && isNull(node)) own.entries.delete(key);
    }
    return own;
  }

  /** A stage has every top-level key of the one before, resolved there, under its own and the flags'. */
  stage(role: Role, own: MapNode | undefined, before: Setting | undefined, ownFolders: boolean): Setting {
    const { choice, resolution, host } = this;
    const file = withSlashes(choice[`${role}Config`] ?? "");
    const folders = Object.entries(FOLDERS).filter(([key]) => !before || (ownFolders && key === "exp_dir"));
    const template = builtIn(`${file} (defaults)`, host.root, { ...Object.fromEntries(folders), ...TEMPLATES[role] });
    const tree = own ? merged(template, own) : template;
    const flags = [["exp_dir", choice.expDir] as const, ["inference_dir", choice.inferenceDir] as const];
    for (const [key, value] of flags) {
      const node = value && builtIn(`--${key}`, host.root, { [key]: withSlashes(value) }, true).entries.get(key);
      if (node) tree.entries.set(key, node);
    }
    const selfName = parse(file).name;
    const top = new Setting(tree, { resolution, selfName, evaluate, remedyFor: (key) => remedyFor(key, choice) });
    for (const [key, inherited] of before?.children() ?? []) {
      const node = tree.entries.get(key);
      if (!node || isMandatory(node)) top.children().set(key, inherited);
    }
    return top;
  }
}

const sets = (own: MapNode | undefined, ...keys: string[]): boolean => keys.some((key) => own?.entries.has(key));

export function loadRecipe(choice: Choice, host: Host): Recipe {
  const stages = new Stages(choice, host);
  const [ownTraining, ownInference, ownMetrics] = (["training", "inference", "metrics"] as const).map((role) =>
    stages.read(role),
  );
  if (ownMetrics) checkTopLevel(ownMetrics);
  const misplaced = ownInference?.entries.get("gates") ?? ownTraining?.entries.get("gates");
  if (misplaced?.kind === "list" && misplaced.items.some((item) => item.kind === "map" && item.entries.has("metric"))) {
    throw errorAt(misplaced.place, "gates are read from the metrics config only. Move them there.");
  }

  // A metrics config may name the experiment itself, where no earlier config does or it was meant to stand alone.
  const isUnnamed = !ownTraining && !sets(ownInference, "exp_tag", "exp_dir");
  const standsAlone =
    sets(ownMetrics, "exp_tag", "exp_dir") && (isUnnamed || (!!choice.found && sets(ownMetrics, "inference_dir")));
  const training = ownTraining && stages.stage("training", ownTraining, undefined, false);
  const inference = ownInference && stages.stage("inference", ownInference, training, false);
  const config = stages.stage("metrics", ownMetrics, inference ?? training, standsAlone);
  const experiment = config.children().get("exp_dir");
  if (standsAlone && isUnnamed && experiment) inference?.children().set("exp_dir", experiment);

  const { files, used } = stages.resolution;
  return {
    config,
    own: (key) =>
      sets(ownMetrics, key) || (key === "manifests" && sets(ownInference, key)) ? config.get(key) : undefined,
    training,
    inference,
    hasUsed: (test) => [...used].some(test),
    hasMetrics: ownMetrics !== undefined,
    provenance: () => ({
      configFiles: [...files],
      metricsConfig: choice.metricsConfig && pathLabel(host.root, pathFrom(host.root, choice.metricsConfig)),
    }),
  };
}
