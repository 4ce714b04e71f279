import { join, posix } from "node:path";
import type {
  CreateNodes,
  CreateNodesContext,
  CreateNodesResult,
  PreTasksExecution,
  TargetConfiguration,
} from "@nx/devkit";
import { isFile } from "../support/disk.js";
import { loadDevkit } from "./devkit.js";
import { digestCommand } from "./digest-command.js";
import { outdateStoredGraph } from "./nx22-daemon.js";
import { EXECUTOR, PLUGIN, type TargetOptions, taskOf } from "./options.js";
import { asOutputs, declaredFiles, outputsKey, restoreProblem } from "./outputs.js";
import { type Foreseen, foresee, measuringTargets } from "./project-targets.js";
import { type Project, readProjects } from "./projects.js";
import { describeRun, RUN_VARIABLE, sweepReceipts } from "./receipts.js";

export interface PluginOptions {
  /** The default is `measure`. */
  targetName?: string;
  /** What runs first, such as `["infer"]`. Nothing does by default. */
  dependsOn?: TargetConfiguration["dependsOn"];
}

const CONFIG = "conf/metrics.yaml";

/** None where Nx must not restore them. A broken recipe keeps its target, which explains the fault when it is run. */
function restorableFiles(workspace: string, projectRoot: string, options: TargetOptions): string[] {
  try {
    const files = declaredFiles(taskOf(workspace, projectRoot, options, process.env));
    return restoreProblem(workspace, files) ? [] : files;
  } catch {
    return [];
  }
}

function buildTarget(workspace: string, projectRoot: string, target: string, foreseen: Foreseen): TargetConfiguration {
  const files = restorableFiles(workspace, projectRoot, foreseen.options);
  const runtime = digestCommand(workspace, { projectRoot, target, ...foreseen, outputs: outputsKey(workspace, files) });
  return {
    executor: EXECUTOR,
    cache: runtime !== undefined && files.length > 0,
    inputs: [
      ...(runtime ? [{ runtime }] : []),
      // Any such entry has Nx hash the task after its dependencies. The digest covers their files, so it matches none.
      { dependentTasksOutputFiles: "speech-measure-hashes-last" },
      { externalDependencies: [] },
    ],
    outputs: asOutputs(workspace, files),
    metadata: { description: "Score the recipe's hypotheses and check its gates" },
  };
}

const rootOf = (file: string): string => posix.dirname(file.endsWith(CONFIG) ? posix.dirname(file) : file);

function inferProject(
  file: string,
  projects: ReadonlyMap<string, Project>,
  { targetName = "measure", dependsOn }: PluginOptions,
  { workspaceRoot, nxJsonConfiguration }: CreateNodesContext,
): CreateNodesResult {
  const isRecipe = file.endsWith(CONFIG);
  const root = rootOf(file);
  const project = projects.get(root);
  if (!project || (!isRecipe && isFile(join(workspaceRoot, root, CONFIG)))) return {};
  const { name, needsName, layers } = project;
  const targets = measuringTargets(layers, isRecipe ? targetName : undefined).map((target) => {
    const foreseen = foresee(target, layers, nxJsonConfiguration, { root, name });
    return [target, { ...buildTarget(workspaceRoot, root, target, foreseen), ...(dependsOn && { dependsOn }) }];
  });
  if (targets.length === 0) return {};
  return { projects: { [root]: { ...(needsName && { name }), targets: Object.fromEntries(targets) } } };
}

/** Without one, Nx 22.0 tries to set it on the module. */
export const name = PLUGIN;

export const createNodes: CreateNodes<PluginOptions> = [
  `**/{${CONFIG},project.json}`,
  async (files, options, context) => {
    outdateStoredGraph(context.workspaceRoot);
    const projects = await readProjects(context.workspaceRoot, files.map(rootOf));
    const infer = (file: string): CreateNodesResult => inferProject(file, projects, options ?? {}, context);
    return (await loadDevkit()).createNodesFromFiles(infer, files, options, context);
  },
];

/** Nx 22's name for it. */
export const createNodesV2: CreateNodes<PluginOptions> = createNodes;

export const preTasksExecution: PreTasksExecution = (_options, { workspaceRoot, argv }) => {
  process.env[RUN_VARIABLE] = describeRun(argv);
  sweepReceipts(workspaceRoot);
};
