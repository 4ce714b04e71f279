import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { cli, node, PLAIN_ENV } from "./support/cli.js";
import { folderWith, writeFiles } from "./support/files.js";
import { read } from "./support/scoring.js";
import { PROJECT } from "./support/shared.js";

const hasPython = spawnSync("python3", ["--version"]).status === 0;

/** Each `sh` block of a page, with the files shown since the one before it. A file's first line is its path. */
function examplesIn(page: string) {
  const examples = [];
  let files: Record<string, string> = {};
  for (const [, language, body] of read(PROJECT, page).matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)) {
    const [, path, content] = /^(?:#|\/\/) ([\w./-]+\.\w+)\n([\s\S]*)/.exec(body) ?? [];
    if (path) files[path] = content;
    if (language !== "sh" || !/^(speech-measure|node) /m.test(body.replaceAll("\n", " \n"))) continue;
    examples.push({ page, number: examples.length + 1, files, commands: body.trim().split("\n") });
    files = {};
  }
  return examples;
}

/** The example recipe, with the package installed and its inference output also split into two shards. */
function exampleRecipe(files: Record<string, string>) {
  const root = join(folderWith(), "examples", "recipe");
  cpSync(join(PROJECT, "examples", "recipe"), root, { recursive: true });
  symlinkSync(join(PROJECT, "dist"), join(root, "..", "..", "dist"));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(PROJECT, join(root, "node_modules", "speech-measure"));
  for (const [shard, testSet] of ["test-clean", "test-noisy"].entries()) {
    cpSync(join(root, "exp", "inference", testSet), join(root, `shard-${shard}`, testSet), { recursive: true });
  }
  return writeFiles(root, files);
}

const PAGES = [
  "docs/metrics.md",
  "docs/custom-metrics.md",
  "docs/tasks.md",
  "docs/table.md",
  "docs/shards.md",
  "docs/cli.md",
  "examples/recipe/README.md",
];

it.for(PAGES.flatMap(examplesIn))("example $number of $page runs", ({ files, commands }, { skip }) => {
  skip(!hasPython && Object.keys(files).some((name) => name.endsWith(".py")), "python3 is not installed");
  const cwd = exampleRecipe(files);
  for (const line of commands) {
    const [command, comment = ""] = line.split(/\s+# /);
    const [program, ...args] = command.split(/\s+/);
    const run = program === "node" ? node(cwd, args) : cli(cwd, args);
    expect([line, run.stderr, run.status]).toEqual([line, "", comment.includes("fails") ? 1 : 0]);
  }
});

it("links only to files and headings that exist", () => {
  const pages = [
    "README.md",
    "CONTRIBUTING.md",
    "CHANGELOG.md",
    ...readdirSync(join(PROJECT, "docs")).map((name) => `docs/${name}`),
  ];
  const anchorsIn = (path: string) =>
    [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...read(PROJECT, page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)]
        .filter(([, file, anchor]) => {
          const path = file ? join(PROJECT, dirname(page), file) : join(PROJECT, page);
          return !existsSync(path) || (anchor && !anchorsIn(path).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  expect(broken).toEqual([]);
});

it("shows in the README the start of the real comment", () => {
  const readme = read(PROJECT, "README.md");
  const quoted = [...readme.matchAll(/^> ?(.*)$/gm)].map(([, line]) => line);
  expect(quoted.length).toBeGreaterThan(5);
  expect(read(PROJECT, "examples", "workflows", "comment.md")).toContain(quoted.join("\n"));
});

it("scores the example with the README's first command", () => {
  const cwd = join(exampleRecipe({}), "..", "..");
  cpSync(join(PROJECT, "package.json"), join(cwd, "package.json"));
  const [, command] = /^```sh\n(.*)\n/m.exec(read(PROJECT, "README.md")) ?? [];
  const { status, stdout } = spawnSync(command, { cwd, env: PLAIN_ENV, encoding: "utf8", shell: true });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Passed: [\s\S]*test-clean +TER +60 +3\.30 +2\.52/m)]);
});

it("prints what the README shows for its two lines of input", () => {
  const readme = read(PROJECT, "README.md");
  const cwd = folderWith({ "results.jsonl": /^```json\n([^`]*)/m.exec(readme)?.[1] ?? "" });
  const sessions = [...readme.matchAll(/^```console\n\$ npx speech-measure (.*)\n([\s\S]*?)^```/gm)];
  expect(sessions).toHaveLength(2);
  for (const [, args, output] of sessions) expect(cli(cwd, args.split(" ")).stdout).toBe(output);
});
