import { expect, it } from "vitest";
import { type Files, folderWith } from "../support/files.js";
import { AN4, affected, ESPNET, nestedTests } from "./nested.js";
import { recipe, under } from "./recipes.js";
import { sharingTests } from "./sharing.js";
import { installOffline, nxJson, Workspace } from "./workspace.js";

// On this repository's own Nx. The matrix runs the shared ones on each supported Nx too.

function workspaceWith(files: Files): Workspace {
  const workspace = new Workspace(
    folderWith({ "nx.json": nxJson(), ".gitignore": "node_modules\n.nx\nexp\n", ...files }),
  );
  installOffline(workspace.root);
  return workspace;
}

nestedTests({ workspaceWith });
sharingTests({ workspaceWith });

it("changes no other task's hash, and no other task's being affected", () => {
  const workspace = workspaceWith(ESPNET);
  const others = () => ({
    hashes: workspace.run(["run-many", "-t", "test"]).hashes,
    affected: affected(workspace, "test", `${AN4}/conf/metrics.yaml`),
  });
  const withPlugin = others();
  expect(Object.keys(withPlugin.hashes).sort()).toEqual(["app:test", "asr:test"]);
  // Nx hashes nx.json into every task, so the entry stays and the plugin goes.
  workspace.write({ "node_modules/speech-measure/dist/nx-plugin.js": 'exports.name = "none";' });
  workspace.remove(".nx");
  expect(JSON.parse(workspace.nx(["show", "projects", "--json"]).stdout).sort()).toEqual(["app", "asr"]);
  expect(others()).toEqual(withPlugin);
});

it("knows the projects of a package manager's workspaces, a metrics.yml, and another tool's config", () => {
  const workspace = workspaceWith({
    "package.json": JSON.stringify({ workspaces: ["packages/*"] }),
    ...under("packages/asr", { "package.json": '{"name": "asr"}', ...under("egs/an4", recipe()) }),
    ...under("packages/st", recipe({ "package.json": '{"name": "translation"}' })),
    ...under("packages/st/egs/must", recipe({ "package.json": '{"name": "must-c"}' })),
    "short/conf/metrics.yml": "inference_dir: exp",
    "ops/conf/metrics.yaml": "metrics: [{name: cpu, type: gauge}]",
  });
  const show = (...args: string[]) => JSON.parse(workspace.nx(["show", "projects", "--json", ...args]).stdout).sort();
  expect(show()).toEqual(["asr", "must-c", "packages/asr/egs/an4", "short", "translation"]);
  expect(show("--with-target=measure")).toEqual(["must-c", "packages/asr/egs/an4", "short", "translation"]);
  expect(show("--affected", "--files=packages/asr/egs/an4/model.py")).toEqual(["asr", "packages/asr/egs/an4"]);
});
