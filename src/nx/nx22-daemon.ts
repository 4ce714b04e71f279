import { execSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isFile } from "../support/disk.js";
import { loadDevkit } from "./devkit.js";

// Two faults of the daemon of Nx 22, as of 22.7.

const isNx22 = (): boolean => createRequire(import.meta.url)("nx/package.json").version.startsWith("22.");

/** It keeps the plugins that it started with. The next command starts a new one. */
export async function reloadPlugins(workspace: string): Promise<void> {
  const { getPackageManagerCommand, isDaemonEnabled } = await loadDevkit();
  if (!isNx22() || !isDaemonEnabled()) return;
  execSync(`${getPackageManagerCommand().exec} nx daemon --stop`, { cwd: workspace, stdio: "ignore" });
}

/** Executors read the graph from a file, which it does not update after an edit unless the file's time has changed. */
export function outdateStoredGraph(workspace: string): void {
  const path = join(workspace, ".nx", "workspace-data", "project-graph.json");
  if (isNx22() && isFile(path)) utimesSync(path, new Date(), new Date());
}
