// Times the digest, and `nx run-many -t measure` over 20 recipes:
//   node --import jiti/register bench/nx.ts INFERENCE_DIR
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { installOffline, NX_ENV, nxJson, type Result, Workspace } from "../__tests__/nx/workspace.js";
import { argumentOf } from "../src/nx/digest-command.js";

const RECIPES = Array.from({ length: 20 }, (_, index) => `recipe-${index}`);

function medianMs(runs: number, action: () => void): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    action();
    return performance.now() - start;
  });
  return Math.round(times.sort((a, b) => a - b)[runs >> 1]);
}

function timeDigest(workspace: Workspace): void {
  const { targets } = JSON.parse(workspace.nx(["show", "project", RECIPES[0], "--json"]).stdout);
  const digest = ["node_modules/speech-measure/dist/nx-digest.js", argumentOf(targets.measure.inputs[0].runtime) ?? ""];
  const node = (args: string[]): string =>
    execFileSync(process.execPath, args, { cwd: workspace.root, env: NX_ENV, encoding: "utf8" });
  if (node(digest).startsWith("uncached")) throw new Error("The recipe has no digest.");
  console.log(
    `digest: ${medianMs(21, () => node(digest))} ms (an empty script: ${medianMs(21, () => node(["-e", ""]))} ms)`,
  );
}

function timeRuns(workspace: Workspace): void {
  const expectAll = (wanted: Result): void => {
    const { results, output } = workspace.measureAll();
    if (!RECIPES.every((name) => results[name] === wanted))
      throw new Error(`Not every task was a ${wanted}:\n${output}`);
  };
  const miss = (): void => {
    for (const name of RECIPES) appendFileSync(join(workspace.root, name, "conf", "metrics.yaml"), "#\n");
    expectAll("miss");
  };
  miss();
  const [missed, hit] = [medianMs(3, miss), medianMs(5, () => expectAll("hit"))];
  console.log(`${RECIPES.length} recipes, daemon ${workspace.daemon ? "on" : "off"}: hit ${hit} ms, miss ${missed} ms`);
}

const [inferenceDir] = process.argv.slice(2);
if (inferenceDir === undefined) throw new Error("Pass an inference directory, such as one of LibriSpeech.");
const root = realpathSync(mkdtempSync(join(tmpdir(), "speech-measure-")));
const [plain, withDaemon] = [new Workspace(root), new Workspace(root, true)];
try {
  plain.write({ "package.json": "{}", "nx.json": nxJson(), ".gitignore": "node_modules\n.nx\nexp\n" });
  for (const name of RECIPES) {
    plain.write({ [`${name}/conf/metrics.yaml`]: "inference_dir: exp/inference\n" });
    cpSync(inferenceDir, join(root, name, "exp", "inference"), { recursive: true, dereference: true });
  }
  installOffline(root);
  console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
  timeDigest(plain);
  timeRuns(plain);
  timeRuns(withDaemon);
} finally {
  withDaemon.stop();
  rmSync(root, { recursive: true, force: true });
}
