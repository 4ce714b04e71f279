import { createRequire } from "node:module";
import type * as Devkit from "@nx/devkit";

/** What @nx/devkit passes on from Nx itself. */
type SharedWithNx = Pick<
  typeof Devkit,
  | "createNodesFromFiles"
  | "getPackageManagerCommand"
  | "isDaemonEnabled"
  | "joinPathFragments"
  | "readJson"
  | "readJsonFile"
  | "writeJson"
>;

/** `nx add` installs no optional peer, so a workspace may have Nx alone. */
export async function loadDevkit(): Promise<SharedWithNx> {
  try {
    return await import("@nx/devkit");
  } catch {
    return createRequire(import.meta.url)("nx/src/devkit-exports");
  }
}

/** Tells whether Nx makes a project of a package.json. It has no public way to ask, and knows each package manager's list. */
export async function workspacePackages(workspace: string): Promise<(manifest: string) => boolean> {
  const nx = createRequire(import.meta.url)("nx/src/plugins/package-json");
  const patterns: string[] = nx.getGlobPatternsFromPackageManagerWorkspaces(workspace);
  if (patterns.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const ignore = patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : []));
  const listed = patterns.filter((pattern) => !pattern.startsWith("!"));
  return picomatch(listed.length > 0 ? listed : "**/package.json", { ignore });
}

/**
 * Prints from a hook. Nx may stop a plugin's process before it has relayed that process's streams, so the text goes
 * along with the hook's reply where Nx can take it.
 */
export function warnFromHook(text: string): void {
  try {
    createRequire(import.meta.url)("nx/src/project-graph/plugins/isolation/worker-streaming").emitPluginWorkerLog(
      "warn",
      text,
    );
  } catch {
    process.stderr.write(`${text}\n`);
  }
}
