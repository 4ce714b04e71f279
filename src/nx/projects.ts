import { join, posix } from "node:path";
import { isFile } from "../support/disk.js";
import { loadDevkit } from "./devkit.js";
import type { Targets } from "./project-targets.js";

interface ProjectFile {
  name?: unknown;
  targets?: Targets;
  nx?: ProjectFile;
}

export interface Project {
  name: string;
  /** Whether Nx would not arrive at that name by itself. */
  needsName: boolean;
  /** The targets of package.json, then those of project.json. */
  layers: Targets[];
}

const nameIn = (file: ProjectFile | undefined): string | undefined =>
  typeof file?.name === "string" && file.name !== "" ? file.name : undefined;

const pathName = (root: string): string => (root === "." ? "recipe" : root);

/** The project at each root. Two of one name break the graph, so those that would share one go by their paths. */
export async function readProjects(workspace: string, roots: readonly string[]): Promise<Map<string, Project>> {
  const { readJsonFile } = await loadDevkit();
  const read = (root: string, name: string): ProjectFile | undefined => {
    const path = join(workspace, root, name);
    try {
      return isFile(path) ? readJsonFile<ProjectFile>(path) : undefined;
    } catch {
      // Nx reports a malformed file itself, if it is one that Nx reads.
      return undefined;
    }
  };
  const found = [...new Set(roots)].map((root) => {
    const [manifest, project] = [read(root, "package.json"), read(root, "project.json")];
    const given = nameIn(project) ?? nameIn(manifest?.nx) ?? nameIn(manifest);
    return { root, manifest, project, wanted: given ?? (project ? posix.basename(root) : pathName(root)) };
  });
  const claims = new Map<string, number>();
  for (const { wanted } of found) claims.set(wanted.toLowerCase(), (claims.get(wanted.toLowerCase()) ?? 0) + 1);
  return new Map(
    found.map(({ root, manifest, project, wanted }) => {
      const yields = nameIn(project) === undefined && claims.get(wanted.toLowerCase()) !== 1;
      const layers = [manifest?.nx?.targets ?? {}, project?.targets ?? {}];
      return [root, { name: yields ? pathName(root) : wanted, needsName: yields || !project, layers }];
    }),
  );
}
