import { posix } from "node:path";

// Nx gives each file to the project with the nearest root. A project rooted at a recipe would take the recipe's files out
// of the hashes and the `affected` of the project around it. Such a recipe's project is rooted at a folder inside it,
// which need not exist.

const SIDE_FOLDER = ".speech-measure";

export const sideRootOf = (recipeRoot: string): string => posix.join(recipeRoot, SIDE_FOLDER);

export const isSideRoot = (projectRoot: string): boolean => posix.basename(projectRoot) === SIDE_FOLDER;

/** Where a project's paths start. */
export const recipeRootOf = (projectRoot: string): string =>
  isSideRoot(projectRoot) ? posix.dirname(projectRoot) : projectRoot;

/** A folder and those above it, up to the workspace's root. */
export const foldersUp = (folder: string): string[] =>
  folder === "." ? [folder] : [folder, ...foldersUp(posix.dirname(folder))];
