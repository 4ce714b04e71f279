// Times one recipe through the CLI, the library, the Action and Nx, and checks that all four give the same scores.
import { strictEqual } from "node:assert";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installOffline, NX_ENV, nxJson } from "../__tests__/nx/workspace.js";
import { PROJECT, SCRATCH, writeAll } from "./data.js";
import type { Feature, Recipe } from "./features.js";
import { hasTime, median, peak, printHead, printRow, type Timing, time } from "./timing.js";
import { actionEnv, CLI } from "./workloads.js";

const ROUNDS = 3;
const PATIENCE = 10;

type Options = NonNullable<Recipe["options"]>;

const spelled = (name: string, gap: string): string => name.replace(/[A-Z]/g, (letter) => gap + letter.toLowerCase());

function runnersIn(root: string, options: Options): (() => Timing)[] {
  const recipe = join(root, "recipe");
  const node = (args: string[], env?: Record<string, string | undefined>, cwd = recipe): Timing =>
    time([process.execPath, ...args], env, cwd);
  const entries = Object.entries(options);
  const flags = entries.flatMap(([name, value]) => [
    `--${spelled(name, "_")}`,
    ...(value === true ? [] : [`${value}`]),
  ]);
  const inputs = Object.fromEntries(entries.map(([name, value]) => [spelled(name, "-"), `${value}`]));
  const call = `require(${JSON.stringify(join(PROJECT, "dist", "index.js"))}).measure(${JSON.stringify(options)})`;
  const nx = join(root, "node_modules", "nx");
  const bin = join(nx, JSON.parse(readFileSync(join(nx, "package.json"), "utf8")).bin.nx);
  writeAll(recipe, {
    "call.cjs": call,
    "project.json": JSON.stringify({ name: "recipe", targets: { measure: { options } } }),
  });
  return [
    () => node([CLI, ...flags]),
    () => node(["call.cjs"]),
    () => node([join(PROJECT, "dist", "action", "main.js")], actionEnv(inputs, recipe)),
    () => {
      rmSync(join(root, ".nx"), { recursive: true, force: true });
      return node([bin, "run", "recipe:measure"], { ...NX_ENV, NX_DAEMON: "false" }, root);
    },
  ];
}

function timeRecipe(root: string, { config, options, files }: Recipe): Timing[][] {
  const recipe = join(root, "recipe");
  rmSync(recipe, { recursive: true, force: true });
  writeAll(recipe, { "conf/metrics.yaml": JSON.stringify(config), ...files });
  const runners = runnersIn(root, { ...options, outputDir: "out" });
  const runs = runners.map((): Timing[] => []);
  let first: string | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, run] of runners.entries()) {
      if (!hasTime(runs[at], PATIENCE)) continue;
      rmSync(join(recipe, "out"), { recursive: true, force: true });
      runs[at].push(run());
      const scores = readFileSync(join(recipe, "out", "metrics.json"), "utf8");
      first ??= scores;
      strictEqual(scores, first);
    }
  }
  return runs;
}

export function timeInterfaces(features: readonly Feature[]): void {
  if (features.length === 0) return;
  const root = realpathSync(mkdtempSync(join(SCRATCH, "workspace-")));
  try {
    writeAll(root, { "package.json": "{}", "nx.json": nxJson(), ".gitignore": "node_modules\n.nx\nout\nrows.csv\n" });
    installOffline(root);
    printHead(["Feature", "CLI", "Library", "Action", "Nx", "Large: memory"]);
    for (const { name, recipe } of features) {
      const [small, large] = [false, true].map((isLarge) => timeRecipe(root, recipe(isLarge)));
      const times = small.map((runs, at) => `${median(runs).toFixed(2)} / ${median(large[at]).toFixed(2)}`);
      printRow([name, ...times, peak(large.slice(0, -1).flat())]);
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
