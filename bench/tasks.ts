// Times translation and verification against their peers. Usage: PEERS=<environment> node --import jiti/register bench/tasks.ts [rounds]
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT, SCRATCH, SHARED, seeded } from "./data.js";

interface Usage {
  wall: number;
  cpu: number;
  megabytes: number;
  stdout: string;
}

const ROUNDS = Number(process.argv[2] ?? 5);
const FOLDER = join(SCRATCH, "tasks");
if (!process.env.PEERS) throw new Error("Set PEERS to the peers' environment; docs/performance.md has the command.");
const BIN = join(process.env.PEERS, "bin");

const TIMER = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
out = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True).stdout
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps({"wall": wall, "cpu": used.ru_utime + used.ru_stime, "megabytes": used.ru_maxrss * 1024 / 1e6, "stdout": out}))
`;

function run(command: string[]): Usage {
  const options = { cwd: FOLDER, env: { PATH: process.env.PATH }, encoding: "utf8" } as const;
  return JSON.parse(execFileSync(join(BIN, "python"), ["-c", TIMER, ...command], options));
}

function write(name: string, lines: readonly string[]): void {
  mkdirSync(dirname(join(FOLDER, name)), { recursive: true });
  writeFileSync(join(FOLDER, name), `${lines.join("\n")}\n`);
}

const numbered = (values: readonly string[]): string[] => values.map((value, row) => `${row} ${value}`);

/** Writes a config with these entries, and returns the command that runs it. */
function stage(name: string, inferenceDir: string, entries: string[]): string[] {
  write(`${name}.yaml`, [`inference_dir: ${inferenceDir}`, "metrics:", ...entries.map((entry) => `  - ${entry}`)]);
  return [process.execPath, join(PROJECT, "dist", "cli.js"), "--metrics_config", `${name}.yaml`, "--output_dir", name];
}

/** Times the commands in turn, and returns what the last one printed. */
function race(commands: Record<string, string[]>): string {
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(commands).map(run));
  for (const [at, name] of Object.keys(commands).entries()) {
    const median = (part: Exclude<keyof Usage, "stdout">): number =>
      rounds.map((round) => round[at][part]).sort((a, b) => a - b)[ROUNDS >> 1];
    console.log(
      `| ${name} | ${median("wall").toFixed(2)} s | ${median("cpu").toFixed(2)} s | ${median("megabytes").toFixed(0)} MB |`,
    );
  }
  return rounds[0].at(-1)?.stdout ?? "";
}

function translation(): void {
  const sides = {
    ref: ["en-de/wmt-best/test/dataset/text", "en-de/ms-translator/test/dataset/text", "de-en/gpt-4/test/ref"],
    hyp: ["en-de/wmt-best/test/text", "en-de/ms-translator/test/text", "de-en/gpt-4/test/hyp"],
  };
  for (const [side, files] of Object.entries(sides)) {
    const lines = files.flatMap((file) =>
      readFileSync(join(SHARED, "tasks", `wmt22-${file}.scp`), "utf8")
        .trimEnd()
        .split("\n"),
    );
    const texts = lines.map((line) => line.replace(/^\S+ ?/, ""));
    write(`${side}.txt`, texts);
    write(`mt/test/${side}.scp`, numbered(texts));
  }
  const entry = (options: string): string[] => [`{metric: {_target_: BLEU${options}}, inputs: [ref, hyp]}`];
  const printed = race({
    "BLEU, chrF and TER, 6,058 sentences": stage("once", "mt", entry(", also_lowercase: false")),
    "The same with the _lc outputs": stage("twice", "mt", entry("")),
    "sacrebleu, without them": [join(BIN, "sacrebleu"), ..."ref.txt -i hyp.txt -m bleu chrf ter -b -w 2".split(" ")],
  });
  const [{ test }] = Object.values<{ test: Record<string, number> }>(
    JSON.parse(readFileSync(join(FOLDER, "once", "metrics.json"), "utf8")),
  );
  deepStrictEqual([test.BLEU, test.chrF2, test.TER], JSON.parse(printed));
}

function verification(): void {
  const below = seeded(1);
  const labels = Array.from({ length: 1_000_000 }, () => Number(below(2) === 0));
  const scores = labels.map((label) => (label + (below(1e6) + below(1e6) + below(1e6)) / 2e6).toFixed(7));
  write("spk/test/label.scp", numbered(labels.map(String)));
  write("spk/test/score.scp", numbered(scores));
  const entries = ["EER", "MinDCF"].map((name) => `{metric: {_target_: ${name}}, inputs: [label, score]}`);
  race({ "EER and minDCF with intervals, 1,000,000 trials": stage("trials", "spk", entries) });
}

rmSync(FOLDER, { recursive: true, force: true });
console.log("| Workload | Time | CPU time | Memory |\n|---|--:|--:|--:|");
translation();
verification();
