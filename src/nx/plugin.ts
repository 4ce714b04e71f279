import { join, posix } from "node:path";
import type {
  CreateDependencies,
  CreateNodes,
  CreateNodesContext,
  CreateNodesResult,
  DependencyType,
  PostTasksExecution,
  PreTasksExecution,
  TargetConfiguration,
} from "@nx/devkit";
import { inConf } from "../plan/recipe.js";
import { loadDevkit, warnFromHook } from "./devkit.js";
import { notCheckedSummary } from "./not-checked.js";
import { outdateStoredGraph } from "./nx22-daemon.js";
import { PLUGIN } from "./options.js";
import { type Foreseen, foresee, measuringTargets } from "./project-targets.js";
import { type Project, readProjects } from "./projects.js";
import { describeRun, RUN_VARIABLE, sweepReceipts } from "./receipts.js";
import { isRecipeConfig } from "./recipe-config.js";
import { foldersUp, isSideRoot, recipeRootOf } from "./roots.js";
import { buildTarget } from "./target.js";

export interface PluginOptions {
  /** The default is `measure`. */
  targetName?: string;
  /** What runs first, such as `["infer"]`. Nothing does by default. */
  dependsOn?: TargetConfiguration["dependsOn"];
}

const isProjectFile = (file: string): boolean => posix.basename(file) === "project.json";

/** The folder that a metrics config or a project.json speaks for. */
const folderOf = (file: string): string =>
  isProjectFile(file) ? recipeRootOf(posix.dirname(file)) : posix.dirname(posix.dirname(file));

/** A recipe inside a project may have no `infer` of its own. That of the project around it is then meant. */
function dependenciesOf({ root, layers }: Project, dependsOn: PluginOptions["dependsOn"]): PluginOptions["dependsOn"] {
  const isAround = (name: string): boolean =>
    isSideRoot(root) && !/^\^|:/.test(name) && !layers.some((targets) => name in targets);
  return dependsOn?.map((entry) => (typeof entry === "string" && isAround(entry) ? `^${entry}` : entry));
}

function inferProject(
  file: string,
  projects: ReadonlyMap<string, Project>,
  options: PluginOptions,
  { workspaceRoot, nxJsonConfiguration }: CreateNodesContext,
): CreateNodesResult {
  const { targetName = "measure" } = options;
  const folder = folderOf(file);
  const project = projects.get(folder);
  const config = inConf(join(workspaceRoot, folder), "metrics");
  // A folder is answered for once: with its metrics config, if it has one.
  if (!project || (config && file !== posix.join(folder, config))) return {};
  const { root, name, needsName, layers } = project;
  const foreseenFor = (target: string): Foreseen => foresee(target, layers, nxJsonConfiguration, project);
  const isRecipe =
    config !== undefined &&
    (layers.some((targets) => targetName in targets) ||
      isRecipeConfig(join(workspaceRoot, folder), config, Object.keys(foreseenFor(targetName).options).length > 0));
  const dependsOn = dependenciesOf(project, options.dependsOn);
  const targets = measuringTargets(layers, isRecipe ? targetName : undefined).map((target) => [
    target,
    { ...buildTarget(workspaceRoot, root, target, foreseenFor(target)), ...(dependsOn && { dependsOn }) },
  ]);
  if (targets.length === 0) return {};
  return { projects: { [root]: { ...(needsName && { name }), targets: Object.fromEntries(targets) } } };
}

/** Without one, Nx 22.0 tries to set it on the module. */
export const name = PLUGIN;

export const createNodes: CreateNodes<PluginOptions> = [
  "**/{conf/[Mm]etrics.yaml,conf/[Mm]etrics.yml,project.json}",
  async (files, options, context) => {
    outdateStoredGraph(context.workspaceRoot);
    const projects = await readProjects(files.map(folderOf), context);
    const infer = (file: string): CreateNodesResult => inferProject(file, projects, options ?? {}, context);
    return (await loadDevkit()).createNodesFromFiles(infer, files, options, context);
  },
];

/** Nx 22's name for it. */
export const createNodesV2: CreateNodes<PluginOptions> = createNodes;

/** A recipe depends on the project around it, whose code made its hypotheses. */
export const createDependencies: CreateDependencies = (_options, { projects }) => {
  const nameAt = new Map(Object.entries(projects).map(([name, { root }]) => [root, name]));
  return [...nameAt].flatMap(([root, source]) => {
    const [target] = isSideRoot(root)
      ? foldersUp(recipeRootOf(root)).flatMap((folder) => nameAt.get(folder) ?? [])
      : [];
    return target ? [{ source, target, type: "implicit" as DependencyType.implicit }] : [];
  });
};

export const preTasksExecution: PreTasksExecution = (_options, { workspaceRoot, argv }) => {
  process.env[RUN_VARIABLE] = describeRun(argv);
  sweepReceipts(workspaceRoot);
};

export const postTasksExecution: PostTasksExecution = (_options, { taskResults }) => {
  const summary = notCheckedSummary(taskResults);
  if (summary !== "") warnFromHook(summary);
};
