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
