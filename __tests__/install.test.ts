import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { folderWith, writeFiles } from "./support/files.js";
import { pack, unpack } from "./support/pack.js";
import { read } from "./support/scoring.js";
import { PROJECT } from "./support/shared.js";

const METRIC = `import { BaseMetric, type Batch, Field, type Scores } from "speech-measure";
export class Rows extends BaseMetric {
  static inputs = [new Field("hyp", "text")];
  static outputs = [new Field("rows", "number")];
  private rows = this.addState("rows", 0, "sum");
  update({ hyp }: Batch<"hyp">): void { this.rows.value += hyp.length; }
  compute(): Scores { return { rows: this.rows.value }; }
}
`;

const PROGRAM = `import { type Batch, measure, type Report, type UpdateContext, WER } from "speech-measure";
class Lower extends WER {
  update({ ref, hyp }: Batch<"ref" | "hyp">, context?: UpdateContext): void {
    super.update({ ref, hyp: hyp.map((text) => text.toLowerCase()) }, context);
  }
}
const metric = new Lower({ scoring: "espnet" });
metric.update({ ref: ["a b c"], hyp: ["A x C"] });
const report: Report = await measure({ inferenceDir: "exp/inference" });
console.log(metric.compute().WER, report.results[0].value);
// @ts-expect-error
export const mistyped = () => [measure({ inferenceDirectory: "exp" })];
// @ts-expect-error
export const misread: string = report.results[0].value;
`;

const CONFIG = `inference_dir: exp\\inference
metrics:
  - {name: ter, metric: {_target_: TER, bpemodel: data\\bpe.model}, inputs: [ref, hyp]}
  - {name: rows, metric: {_target_: ./rows.mts#Rows}, inputs: [hyp]}
`;

/** A repository with the files as they stand now. */
function gitUrl(folder: string) {
  const git = (cwd: string, ...args: string[]) => execFileSync("git", args, { cwd, encoding: "utf8" });
  for (const file of [...git(PROJECT, "ls-files").trim().split("\n"), "dist"].filter((name) =>
    existsSync(join(PROJECT, name)),
  )) {
    cpSync(join(PROJECT, file), join(folder, file), { recursive: true });
  }
  git(folder, "init", "-q");
  git(folder, "add", "-A");
  git(folder, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot");
  return `git+${pathToFileURL(folder)}`;
}

it("packs only what a user needs, with the licences of what is bundled", () => {
  const project = folderWith();
  unpack(pack(project), project);
  const installed = join(project, "node_modules", "speech-measure");
  expect(readdirSync(installed).sort()).toEqual([
    "LICENSE",
    "README.md",
    "dist",
    "executors",
    "metrics.schema.json",
    "package.json",
  ]);
  expect(existsSync(join(installed, "dist", "action"))).toBe(false);
  for (const name of ["commander", "yaml", "zod", "sentencepiece-js", "jiti", "transliteration"]) {
    expect(read(installed, "dist", "LICENSES.txt")).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
  expect(read(PROJECT, "dist", "action", "LICENSES.txt")).toMatch(/^@actions\/artifact \d/m);
});

const NODES = [process.execPath, process.env.NODE_24 ?? []].flat();

describe.skipIf(!process.env.INSTALL_TESTS).each(NODES)("installed with %s (set INSTALL_TESTS=1)", (node) => {
  it.each([
    ["a tarball", pack],
    ["a git URL", gitUrl],
  ])("from %s, in a linked folder with a space in its name", (_, source) => {
    const base = folderWith();
    cpSync(join(PROJECT, "examples", "recipe"), join(base, "my recipe"), { recursive: true });
    symlinkSync(join(base, "my recipe"), join(base, "a link"));
    const cwd = writeFiles(join(base, "a link"), {
      "package.json": "{}",
      "conf/metrics.yaml": CONFIG,
      "rows.mts": METRIC,
      "main.mts": PROGRAM,
    });
    const env = { ...process.env, CI: "", GITHUB_ACTIONS: "", PATH: dirname(node) + delimiter + process.env.PATH };
    const run = (program: string, ...args: string[]) =>
      execFileSync(program, args, { cwd, env, encoding: "utf8", timeout: 300_000 });

    run("npm", "install", "--no-audit", "--no-fund", source(folderWith()));
    expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["speech-measure"]);

    run(join(cwd, "node_modules", ".bin", "speech-measure"));
    const { ter, rows } = JSON.parse(read(cwd, "exp", "inference", "metrics.json"));
    expect([ter["test-clean"], rows["test-clean"]]).toEqual([{ TER: 2.52 }, { rows: 60 }]);

    run(
      process.execPath,
      join(PROJECT, "node_modules", "typescript", "bin", "tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "main.mts",
      "rows.mts",
    );
    expect(run(node, "main.mjs")).toBe("33.33 2.52\n");

    mkdirSync(join(cwd, "node_modules", "@nx"));
    for (const name of ["nx", "@nx/devkit"])
      symlinkSync(join(PROJECT, "node_modules", name), join(cwd, "node_modules", name));
    expect(
      run(node, "-e", 'import("speech-measure/plugin").then((plugin) => console.log(plugin.createNodesV2[0]))'),
    ).toContain("conf/[Mm]etrics.yaml");
  });
});
