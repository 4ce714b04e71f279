import { join, posix } from "node:path";
import type { CreateNodesContext } from "@nx/devkit";
import { isFile } from "../support/disk.js";
import { loadDevkit, workspacePackages } from "./devkit.js";
import { PLUGIN } from "./options.js";
import type { Targets } from "./project-targets.js";
import { foldersUp, isSideRoot, recipeRootOf, sideRootOf } from "./roots.js";

interface ProjectFile {
  name?: unknown;
  targets?: Targets;
  nx?: ProjectFile;
}

export interface Project {
  root: string;
  name: string;
  /** Whether Nx would not arrive at that name by itself. */
  needsName: boolean;
  /** The targets of package.json, then those of project.json. */
  layers: Targets[];
}

const nameIn = (file: ProjectFile | undefined): string | undefined =>
  typeof file?.name === "string" && file.name !== "" ? file.name : undefined;

const pathName = (folder: string): string => (folder === "." ? "recipe" : folder);

/** No plugin is told of the projects that another infers, such as one for each pyproject.toml. */
const hasUnknownProjects = ({ workspaceRoot, nxJsonConfiguration: { plugins = [] } }: CreateNodesContext): boolean =>
  isFile(join(workspaceRoot, "angular.json")) ||
  plugins.some((entry) => (typeof entry === "string" ? entry : entry.plugin) !== PLUGIN);

/** Gives the root of the project for a folder's targets: the folder itself, unless that could take files from another. */
async function rootChooser(context: CreateNodesContext): Promise<(folder: string) => string> {
  const has = (folder: string, name: string): boolean => isFile(join(context.workspaceRoot, folder, name));
  const isListed = await workspacePackages(context.workspaceRoot);
  const isProject = (folder: string): boolean =>
    has(folder, "project.json") || (has(folder, "package.json") && isListed(posix.join(folder, "package.json")));
  return (folder) => {
    const mayBeOwned = !isProject(folder) && (hasUnknownProjects(context) || foldersUp(folder).some(isProject));
    return mayBeOwned || isProject(sideRootOf(folder)) ? sideRootOf(folder) : folder;
  };
}

/** The project for each folder. Two of one name break the graph, so those that would share one go by their paths. */
export async function readProjects(
  folders: readonly string[],
  context: CreateNodesContext,
): Promise<Map<string, Project>> {
  const { readJsonFile } = await loadDevkit();
  const read = (root: string, name: string): ProjectFile | undefined => {
    const path = join(context.workspaceRoot, root, name);
    try {
      return isFile(path) ? readJsonFile<ProjectFile>(path) : undefined;
    } catch {
      // Nx reports a malformed file itself, if it is one that Nx reads.
      return undefined;
    }
  };
  const found = [...new Set(folders)].map(await rootChooser(context)).map((root) => {
    // Another plugin may have made a project of the recipe's package.json, under the same name.
    const manifest = read(hasUnknownProjects(context) ? root : recipeRootOf(root), "package.json");
    const project = read(root, "project.json");
    const given = nameIn(project) ?? nameIn(manifest?.nx) ?? nameIn(manifest);
    const isNamedByNx = project !== undefined && !isSideRoot(root);
    const wanted = given ?? (isNamedByNx ? posix.basename(root) : pathName(recipeRootOf(root)));
    return { root, manifest, project, isNamedByNx, wanted };
  });
  const claims = new Map<string, number>();
  for (const { wanted } of found) claims.set(wanted.toLowerCase(), (claims.get(wanted.toLowerCase()) ?? 0) + 1);
  return new Map(
    found.map(({ root, manifest, project, isNamedByNx, wanted }) => {
      const folder = recipeRootOf(root);
      const yields = nameIn(project) === undefined && claims.get(wanted.toLowerCase()) !== 1;
      const layers = [(!isSideRoot(root) && manifest?.nx?.targets) || {}, project?.targets ?? {}];
      return [folder, { root, name: yields ? pathName(folder) : wanted, needsName: yields || !isNamedByNx, layers }];
    }),
  );
}
