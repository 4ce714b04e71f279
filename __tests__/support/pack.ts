import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./shared.js";

/** Packs the package, with dist/ as it stands, into a folder. Returns the tarball's path. */
export function pack(folder: string): string {
  const args = [
    "pack",
    "--ignore-scripts",
    "--json",
    "--offline",
    "--no-update-notifier",
    "--pack-destination",
    folder,
  ];
  const [{ filename }] = JSON.parse(execFileSync("npm", args, { cwd: PROJECT, encoding: "utf8" }));
  return join(folder, filename);
}

/** Puts a tarball's files where npm would, without its dependencies and so without a network. */
export function unpack(tarball: string, project: string): void {
  const folder = join(project, "node_modules", "speech-measure");
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-xzf", tarball, "-C", folder, "--strip-components=1"]);
}
