// Times whole processes side by side. Usage: PEERS=<environment> npm run bench [-- <pattern of names> [--ours]]
import { deepStrictEqual } from "node:assert";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { SCRATCH } from "./data.js";
import { FEATURES } from "./features.js";
import { FORMAT_WORKLOADS } from "./format-workloads.js";
import { timeInterfaces } from "./interfaces.js";
import { TASK_WORKLOADS } from "./task-workloads.js";
import { hasTime, median, PEERS, peak, printHead, printRow, ROUNDS, type Timing, time } from "./timing.js";
import { OUT, WORKLOADS, type Workload } from "./workloads.js";

const [pattern = "", mode] = process.argv.slice(2);

/** As a peer prints them: for an error rate its errors and reference tokens over all test sets, else the score. */
function ourFigures(like: Record<string, number | number[]>): Record<string, number | number[]> {
  const { results } = JSON.parse(readFileSync(join(OUT, "report.json"), "utf8")) as {
    results: { output: string; value: number; counts: Record<string, number> }[];
  };
  const figures: Record<string, number | number[]> = {};
  for (const { output, value, counts } of results.filter((result) => result.output in like)) {
    const [errors, tokens] = (figures[output] ?? [0, 0]) as number[];
    figures[output] = Array.isArray(like[output])
      ? [
          errors + counts.substitutions + counts.deletions + counts.insertions,
          tokens + counts.hits + counts.substitutions + counts.deletions,
        ]
      : value;
  }
  return figures;
}

function race({ name, target, prepare }: Workload): string[] {
  const { ours, env, estimate, ...rest } = prepare();
  const peer = mode === "--ours" ? undefined : rest.peer;
  const [ourRuns, peerRuns]: Timing[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    if (peer && hasTime(peerRuns)) peerRuns.push(time([...PEERS, ...peer]));
    if (!hasTime(ourRuns)) continue;
    rmSync(OUT, { recursive: true, force: true });
    ourRuns.push(time([process.execPath, ...ours], env));
  }
  const cells = [name, `${median(ourRuns).toFixed(median(ourRuns) < 0.1 ? 3 : 2)} s`, peak(ourRuns)];
  if (!peer) return [...cells, "", "", "", ""];
  const theirs = JSON.parse(peerRuns[0].stdout);
  if (!estimate) deepStrictEqual(ourFigures(theirs), theirs, `${name}: the figures differ from those of ${peer[0]}`);
  const seconds = median(peerRuns) * (estimate?.factor ?? 1);
  const ratio = seconds / median(ourRuns);
  const goal = target === undefined ? "" : `${target}x${ratio < target ? ", missed" : ""}`;
  const ofPeer = estimate
    ? [`${estimate.of}, about ${seconds.toFixed(1)} s`, ""]
    : [`${peer[0]} ${seconds.toFixed(2)} s`, peak(peerRuns)];
  return [...cells, ...ofPeer, `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`, goal];
}

const isChosen = ({ name }: { name: string }): boolean => new RegExp(pattern, "i").test(name);

mkdirSync(SCRATCH, { recursive: true });
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
printHead(["Workload", "Time", "Memory", "Peer", "Its memory", "Ratio", "Target"]);
for (const workload of [...WORKLOADS, ...TASK_WORKLOADS, ...FORMAT_WORKLOADS].filter(isChosen))
  printRow(race(workload));
timeInterfaces(FEATURES.filter(({ name }) => isChosen({ name: `interfaces: ${name}` })));
