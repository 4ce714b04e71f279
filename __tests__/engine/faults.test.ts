import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CLI, cli, node, PLAIN_ENV } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { madeUpRows, read, testSetFiles } from "../support/scoring.js";
import { PROJECT } from "../support/shared.js";

const ARGS = ["--inference_dir", "exp"];
const RESULTS = ["metrics.json", "report.json", "measure-state.bin", "test/wer_alignment", "test/cer_edits.bin"];
const resultsIn = (folder: string) => RESULTS.map((name) => readFileSync(join(folder, name), "latin1"));
const start = (cwd: string, args: string[]) => spawn(process.execPath, [CLI, ...args], { cwd, env: PLAIN_ENV });
const onPosix = it.skipIf(process.platform === "win32");

/** A folder with the results of one run, and inputs that have changed since. */
function measuredOnce() {
  const root = folderWith(testSetFiles("exp/test", madeUpRows(50)));
  cli(root, ARGS);
  writeFiles(root, testSetFiles("exp/test", madeUpRows(3000, 2)));
  return { root, before: resultsIn(join(root, "exp")) };
}

it("keeps the earlier results when a run is killed, and clears up after it later", () => {
  const { root, before } = measuredOnce();
  const dying = `import { WER } from "speech-measure";
    export class Dying extends WER { update(batch, context) { super.update(batch, context); if (context.ids[0] !== "utt-0") process.kill(process.pid, "SIGKILL"); } }`;
  writeFiles(root, {
    "m.js": dying,
    "m.yaml": "metrics: [{name: wer, metric: {_target_: ./m.js#Dying}, inputs: [ref, hyp]}]",
  });
  expect(cli(root, [...ARGS, "--metrics_config", "m.yaml"]).status).not.toBe(0);
  expect(resultsIn(join(root, "exp"))).toEqual(before);
  const [hidden] = readdirSync(join(root, "exp")).filter((name) => name.startsWith("."));
  utimesSync(join(root, "exp", hidden), 0, 0);
  expect([cli(root, ARGS).status, existsSync(join(root, "exp", hidden))]).toEqual([0, false]);
});

onPosix("keeps the earlier results when a write fails halfway", () => {
  const { root, before } = measuredOnce();
  const limited = ["-c", 'ulimit -f 40; exec "$@"', "sh", process.execPath, CLI, ...ARGS];
  const { status, stderr } = spawnSync("sh", limited, { cwd: root, env: PLAIN_ENV, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Cannot write exp\/test\/wer_alignment: .*\n$/)]);
  expect(resultsIn(join(root, "exp"))).toEqual(before);
  expect(readdirSync(join(root, "exp")).sort()).toEqual(["measure-state.bin", "metrics.json", "report.json", "test"]);
});

onPosix.each(["exp", "exp/test"])("replaces nothing when %s is read-only", (folder) => {
  const { root, before } = measuredOnce();
  // Permissions do not bind root, so it runs a copy of the CLI as nobody.
  cpSync(join(PROJECT, "dist"), join(root, "dist"), { recursive: true, filter: (path) => !path.endsWith("action") });
  for (const name of [".", "exp", "exp/test"]) chmodSync(join(root, name), name === folder ? 0o555 : 0o777);
  const asNobody = process.getuid?.() === 0 ? ["--import", "data:text/javascript,process.setuid(65534)"] : [];
  const args = [...asNobody, "dist/cli.js", ...ARGS];
  const { status, stderr } = node(root, args);
  chmodSync(join(root, folder), 0o777);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Cannot write exp.*permission was denied.*\n$/)]);
  expect(resultsIn(join(root, "exp"))).toEqual(before);
});

it("replaces nothing when a folder is in the way of one file", () => {
  const { root, before } = measuredOnce();
  rmSync(join(root, "exp", "test", "wer_edits.bin"));
  mkdirSync(join(root, "exp", "test", "wer_edits.bin"));
  expect(cli(root, ARGS)).toMatchObject({ status: 2, stderr: expect.stringContaining("a folder has that name") });
  expect(resultsIn(join(root, "exp"))).toEqual(before);
  expect(readdirSync(join(root, "exp", "test")).filter((name) => name.endsWith(".partial"))).toEqual([]);
});

it.each([
  [[], 0],
  [["--max", "WER=1"], 1],
])("keeps its verdict when the pipe is closed (%j)", async (gate, verdict) => {
  const { root } = measuredOnce();
  const child = start(root, [...ARGS, "--json", ...gate]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([verdict, null]);
  expect(JSON.parse(read(root, "exp", "report.json")).results[0].utterances).toBe(3000);
});

it("leaves whole files when several runs share a folder", async () => {
  const systems = ["a", "b", "c", "d"];
  const root = folderWith(
    Object.assign({}, ...systems.map((name, at) => testSetFiles(`${name}/test`, madeUpRows(4000, at + 1)))),
  );
  const exits = (into: (name: string) => string) =>
    Promise.all(
      systems.map((name) => once(start(root, ["--inference_dir", name, "--output_dir", into(name)]), "exit")),
    );
  await exits((name) => name);
  expect(await exits(() => "out")).toEqual(systems.map(() => [0, null]));
  const alone = systems.map((name) => resultsIn(join(root, name)));
  expect(resultsIn(join(root, "out")).map((content, at) => alone.some((files) => files[at] === content))).toEqual(
    RESULTS.map(() => true),
  );
});
