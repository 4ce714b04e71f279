// Times whole processes side by side. Usage: PEERS=<environment> npm run bench [-- <pattern of names> [--ours]]
import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { PROJECT, SCRATCH } from "./data.js";
import { OUT, WORKLOADS, type Workload } from "./workloads.js";

interface Timing {
  seconds: number;
  megabytes: number;
  stdout: string;
}

const ROUNDS = 7;
/** A side is not run again once it has taken this many seconds. */
const PATIENCE = 12;
const [pattern = "", mode] = process.argv.slice(2);
if (!process.env.PEERS) throw new Error("Set PEERS to the peers' environment; docs/performance.md has the command.");
const PEERS = [join(process.env.PEERS, "bin", "python"), join(PROJECT, "bench", "peers.py")];

/** The environment is bare, since variables such as NODE_EXTRA_CA_CERTS slow Node's start. */
function time(command: string[], env: Record<string, string> = {}): Timing {
  const options = { cwd: SCRATCH, env: { PATH: process.env.PATH, ...env }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(PEERS[0], [PEERS[1], "time", ...command], options);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  const [seconds, kibibytes] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds, megabytes: (1024 * kibibytes) / 1e6, stdout };
}

function ourTotals(): Record<string, number[]> {
  const { results } = JSON.parse(readFileSync(join(OUT, "report.json"), "utf8")) as {
    results: { output: string; counts: Record<string, number> }[];
  };
  const totals: Record<string, number[]> = {};
  for (const { output, counts } of results) {
    const [errors, tokens] = totals[output] ?? [0, 0];
    totals[output] = [
      errors + counts.substitutions + counts.deletions + counts.insertions,
      tokens + counts.hits + counts.substitutions + counts.deletions,
    ];
  }
  return totals;
}

const median = (runs: Timing[]): number => runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[runs.length >> 1];
const peak = (runs: Timing[]): string => `${Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`;
const hasTime = (runs: Timing[]): boolean => runs.reduce((sum, { seconds }) => sum + seconds, 0) < PATIENCE;

function race({ name, target, prepare }: Workload): string[] {
  const { ours, env, ...rest } = prepare();
  const peer = mode === "--ours" ? undefined : rest.peer;
  const [ourRuns, peerRuns]: Timing[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    if (peer && hasTime(peerRuns)) peerRuns.push(time([...PEERS, ...peer]));
    if (!hasTime(ourRuns)) continue;
    rmSync(OUT, { recursive: true, force: true });
    ourRuns.push(time([process.execPath, ...ours], env));
  }
  const cells = [name, `${median(ourRuns).toFixed(2)} s`, peak(ourRuns)];
  if (!peer) return [...cells, "", "", "", ""];
  deepStrictEqual(ourTotals(), JSON.parse(peerRuns[0].stdout), `${name}: the totals differ from those of ${peer[0]}`);
  const ratio = median(peerRuns) / median(ourRuns);
  const goal = target === undefined ? "" : `${target}x${ratio < target ? ", missed" : ""}`;
  return [...cells, `${peer[0]} ${median(peerRuns).toFixed(2)} s`, peak(peerRuns), `${ratio.toFixed(1)}x`, goal];
}

const row = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

mkdirSync(SCRATCH, { recursive: true });
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
row(["Workload", "Time", "Memory", "Peer", "Its memory", "Ratio", "Target"]);
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const workload of WORKLOADS.filter(({ name }) => new RegExp(pattern, "i").test(name))) row(race(workload));
