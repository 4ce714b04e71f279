import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, onTestFinished } from "vitest";
import { type Files, folderWith } from "../support/files.js";
import { pack } from "../support/pack.js";
import { NX_ENV, nxJson, Workspace } from "./workspace.js";

export interface Setup {
  /** A workspace that had only Nx until `nx add speech-measure` ran in it. */
  added(): Workspace;
  /** A new workspace with the same packages. Its path has a space. */
  workspaceWith(files: Files): Workspace;
}

/** npm needs its settings, such as the registry. */
const NPM_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(npm_config_|node_extra_ca_certs$|(https?|no)_proxy$)/i.test(name)),
) as Record<string, string>;

function install(root: string, version: string): Workspace {
  const workspace = new Workspace(root);
  workspace.write({ "package.json": '{ "private": true }', "nx.json": nxJson({ plugins: undefined }) });
  const env = { ...NPM_ENV, npm_config_audit: "false", npm_config_update_notifier: "false" };
  execFileSync("npm", ["install", "--save-dev", `nx@${version}`], {
    cwd: root,
    env: { ...NX_ENV, ...env },
    stdio: "pipe",
  });
  const { status, output } = workspace.nx(["add", `speech-measure@file:${pack(root)}`], env);
  if (status !== 0) throw new Error(output);
  return workspace;
}

/** Runs tests on each supported Nx from the npm registry, with the daemon off and on. They need NX_MATRIX=1. */
export function onEachNx(tests: (setup: Setup) => void): void {
  describe.skipIf(process.env.NX_MATRIX !== "1").each((process.env.NX_VERSIONS ?? "22,24").split(","))(
    "Nx %s",
    (version) => {
      let installed: Workspace;
      beforeAll(() => {
        installed = install(realpathSync(mkdtempSync(join(tmpdir(), "speech-measure-"))), version);
      });
      afterAll(() => rmSync(installed.root, { recursive: true, force: true }));

      describe.each([false, true])("with daemon %s", { timeout: 300_000 }, (daemon) => {
        tests({
          added: () => installed,
          workspaceWith(files) {
            const workspace = new Workspace(join(folderWith(), "my recipes"), daemon);
            workspace.write({ "nx.json": nxJson(), ".gitignore": "node_modules\n.nx\nexp\n", ...files });
            for (const name of ["package.json", "package-lock.json"])
              cpSync(join(installed.root, name), join(workspace.root, name));
            symlinkSync(join(installed.root, "node_modules"), join(workspace.root, "node_modules"), "junction");
            onTestFinished(() => workspace.stop());
            return workspace;
          },
        });
      });
    },
  );
}
