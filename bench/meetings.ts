// Times the meeting metrics as whole processes, with pyannote's DER as the clock.
// Usage: PEERS=<environment> node --import jiti/register bench/meetings.ts [rounds]
import { ok } from "node:assert";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT, SCRATCH, SHARED } from "./data.js";

interface Usage {
  seconds: number;
  /** Of all threads, the compiler's and the collector's included. */
  cpuSeconds: number;
  megabytes: number;
  stdout: string;
}

interface Workload {
  name: string;
  metric: string;
  files: string[];
  /** The peer's time, where pyannote's on AMI is 1. */
  peer?: number;
  target?: number;
}

if (!process.env.PEERS) throw new Error("Set PEERS to the peers' environment; docs/performance.md has the command.");
const PYTHON = join(process.env.PEERS, "bin", "python");
const ROUNDS = Number(process.argv[2] ?? 5);

const TIMER = `import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))`;

const PYANNOTE = `import sys, warnings
from collections import defaultdict
from pyannote.core import Annotation, Segment
from pyannote.metrics.diarization import DiarizationErrorRate
warnings.simplefilter("ignore")
def load(path):
    recordings = defaultdict(Annotation)
    for track, fields in enumerate(map(str.split, open(path))):
        start = float(fields[3])
        recordings[fields[1]][Segment(start, start + float(fields[4])), track] = fields[7]
    return recordings
refs, hyps = map(load, sys.argv[1:])
metric = DiarizationErrorRate()
for name, ref in refs.items(): metric(ref, hyps[name])
print(f"{100 * abs(metric):.2f}")`;

function time(command: string[]): Usage {
  const options = { cwd: SCRATCH, env: { PATH: process.env.PATH, OMP_NUM_THREADS: "1" }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(PYTHON, ["-c", TIMER, ...command], options);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  const [seconds, cpuSeconds, kibibytes] = (stderr.trim().split("\n").at(-1) ?? "").trim().split(" ").map(Number);
  return { seconds, cpuSeconds, megabytes: (1024 * kibibytes) / 1e6, stdout };
}

const pairIn = (folder: string, ending: string): string[] =>
  ["ref", "hyp"].map((side) => join(SHARED, "meetings", folder, `${side}.${ending}`));

/** The files with each recording ten times over, under new names. */
function tenfold(files: string[]): string[] {
  return files.map((file, side) => {
    const text = readFileSync(file, "utf8");
    const copies = Array.from({ length: 10 }, (_, copy) => text.replace(/^(SPEAKER )?(?=.)/gm, `$1copy${copy}-`));
    const path = join(SCRATCH, `tenfold-${side}.${file.split(".").at(-1)}`);
    writeFileSync(path, copies.join(""));
    return path;
  });
}

mkdirSync(SCRATCH, { recursive: true });
const [words, turns] = [pairIn("ami-test", "stm"), pairIn("ami-der", "rttm")];
const [moreWords, moreTurns] = [tenfold(words), tenfold(turns)];
// meeteval is not among the peers. On one machine it took 2.3 s and 2.7 s where pyannote took 3.5 s.
const WORKLOADS: Workload[] = [
  { name: "cpWER, AMI", metric: "cpwer", files: words, peer: 2.3 / 3.5, target: 8 },
  { name: "tcpWER, AMI", metric: "tcpwer", files: words, peer: 2.7 / 3.5, target: 8 },
  { name: "DER, AMI", metric: "der", files: turns, peer: 1, target: 20 },
  { name: "cpWER, 10 times AMI", metric: "cpwer", files: moreWords },
  { name: "tcpWER, 10 times AMI", metric: "tcpwer", files: moreWords },
  { name: "DER, 10 times AMI", metric: "der", files: moreTurns },
];

const clock: Usage[] = [];
const runs = WORKLOADS.map((): Usage[] => []);
for (let round = 0; round < ROUNDS; round++) {
  clock.push(time([PYTHON, "-c", PYANNOTE, ...turns]));
  for (const [at, { metric, files }] of WORKLOADS.entries()) {
    const usage = time([process.execPath, join(PROJECT, "dist", "cli.js"), "score", ...files, "--metrics", metric]);
    ok(metric !== "der" || usage.stdout.includes(clock[0].stdout.trim()), "The DER differs from pyannote's.");
    runs[at].push(usage);
  }
}

const TIMES = ["seconds", "cpuSeconds"] as const;
const median = (usages: Usage[], kind: (typeof TIMES)[number]): number =>
  usages.map((usage) => usage[kind]).sort((a, b) => a - b)[ROUNDS >> 1];

function print(name: string, usages: Usage[], peer?: number, target?: number): void {
  const times = TIMES.map((kind) => `${median(usages, kind).toFixed(2)} s`);
  const memory = `${Math.max(...usages.map(({ megabytes }) => megabytes)).toFixed(0)} MB`;
  const ratios = TIMES.map((kind) =>
    peer ? `${((peer * median(clock, kind)) / median(usages, kind)).toFixed(1)}x` : "",
  );
  const goal = target ? `${target}x${peer === 1 ? "" : ", of an estimate"}` : "";
  console.log(`| ${[name, ...times, memory, ...ratios, goal].join(" | ")} |`);
}

console.log("| Workload | Time | CPU time | Memory | Ratio | CPU ratio | Target |\n|---|--:|--:|--:|--:|--:|--:|");
print("pyannote's DER, AMI", clock);
for (const [at, { name, peer, target }] of WORKLOADS.entries()) print(name, runs[at], peer, target);
