import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeInputs } from "../../src/action/inputs.js";
import { OUTPUTS } from "../../src/action/log.js";
import { folderWith } from "../support/files.js";
import { PROJECT, peer } from "../support/shared.js";
import { METADATA } from "./support/runner.js";

const read = (...path: string[]) => readFileSync(join(PROJECT, ...path), "utf8");
const manual = read("docs", "action.md");

it("has an action.yml that agrees with the declared inputs and outputs", () => {
  expect(METADATA.inputs).toEqual(describeInputs());
  expect(Object.entries<any>(METADATA.outputs).map(([name, { description }]) => [name, description])).toEqual(
    Object.entries(OUTPUTS),
  );
  expect(METADATA.runs).toEqual({ using: "node24", main: "dist/action/main.js" });
});

it("documents every input and output", () => {
  const names = Object.keys({ ...METADATA.inputs, ...METADATA.outputs });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

const actionlint = peer("actionlint");

it.skipIf(!actionlint)("has workflows that actionlint accepts, with the Action's inputs checked", () => {
  const workflows = ["examples/workflows", ".github/workflows"]
    .filter((folder) => existsSync(join(PROJECT, folder)))
    .flatMap((folder) => readdirSync(join(PROJECT, folder)).map((name) => join(folder, name)))
    .filter((path) => /\.ya?ml$/.test(path))
    .map((path) => read(path));
  const documented = [...manual.matchAll(/```yaml\n(name: [\s\S]*?)```/g)].map(([, text]) => text);
  expect(documented).not.toEqual([]);
  const lint = (texts: string[]) => {
    const local = texts.map((text, at) => [
      `.github/workflows/${at}.yml`,
      text.replaceAll("OWNER/speech-measure@COMMIT", "./"),
    ]);
    const project = { ".git/HEAD": "", "action.yml": read("action.yml"), [METADATA.runs.main]: "" };
    const cwd = folderWith({ ...project, ...Object.fromEntries(local) });
    return spawnSync(actionlint as string, [], { cwd, encoding: "utf8" });
  };
  expect(lint([...workflows, ...documented])).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(lint([workflows[0].replace("max-regression", "max-regresion")]).stdout).toContain("max-regresion");
});
