import { createRequire } from "node:module";
import type * as Devkit from "@nx/devkit";

/** `nx add` installs no optional peer. All that is used here, @nx/devkit passes on from Nx itself. */
export async function loadDevkit(): Promise<typeof Devkit> {
  try {
    return await import("@nx/devkit");
  } catch {
    return createRequire(import.meta.url)("nx/src/devkit-exports");
  }
}
