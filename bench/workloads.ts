import { execFileSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, enlarged, type Form, inferenceDir, type Pair, PROJECT, SCRATCH, SHARED, seeded } from "./data.js";

export interface Race {
  /** Node's arguments for our side. */
  ours: string[];
  env?: Record<string, string>;
  /** The arguments of peers.py. */
  peer?: string[];
  /** For a peer that cannot be installed: its time, where that of the one that is run is 1. */
  estimate?: { of: string; factor: number };
}

export interface Workload {
  name: string;
  /** The ratio to reach. */
  target?: number;
  /** Writes the inputs if need be. */
  prepare(): Race;
}

export const CLI = join(PROJECT, "dist", "cli.js");
export const OUT = join(SCRATCH, "out");
const real = (system: string): string => join(SHARED, "corpora", system);
const isFolder = (path: string): boolean => statSync(path).isDirectory();
const testSetsIn = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));

export const english = (system = "b1-rnnt"): Pair[] =>
  corpus(`librispeech/${system}/test-clean`, `librispeech/${system}/test-other`);
export const mandarin = (count: number): string =>
  inferenceDir(`mandarin-${count}`, () => enlarged(corpus("aishell1/fastcorrect-valid/test"), count, ""));
export const many = (count: number, form: Form = "scp"): string =>
  inferenceDir(`english-${count}-${form}`, () => enlarged(english(), count), form);
const cased = (): string =>
  inferenceDir("cased", () =>
    enlarged(corpus("voxpopuli/whisper-small.en/test", "voxpopuli/whisper-tiny.en/test"), 30_000),
  );

export function stage(folder: string, metrics: object[] | undefined, more: object = {}): string[] {
  const config = join(SCRATCH, "metrics.yaml");
  const entries = metrics?.map((metric) => ({ inputs: { ref: "ref", hyp: "hyp" }, metric }));
  writeFileSync(config, JSON.stringify({ inference_dir: folder, metrics: entries, ...more }));
  return [CLI, "--metrics_config", config, "--output_dir", OUT];
}

const BOTH = ["WER", "CER"];

function againstJiwer(folder: string, outputs = BOTH, options: { bpemodel?: string; clean_types?: string } = {}): Race {
  const flags = [
    ["--metrics", outputs.join().toLowerCase()],
    options.bpemodel ? ["--bpemodel", options.bpemodel] : [],
    options.clean_types ? ["--clean", options.clean_types] : [],
  ];
  const metrics = outputs.map((_target_) => ({ _target_, scoring: "espnet", ...options }));
  return { ours: stage(folder, metrics), peer: ["jiwer", ...testSetsIn(folder), ...flags.flat()] };
}

function againstRapidfuzz(folder: string, more?: object): Race {
  return { ours: [...stage(folder, undefined, more), "--no_alignments"], peer: ["rapidfuzz", ...testSetsIn(folder)] };
}

function fromManifest(form: "jsonl" | "csv"): Race {
  const folder = many(300_000, form);
  const metrics = BOTH.map((_target_) => ({
    metric: { _target_ },
    inputs: { ref: "dataset:text", hyp: "dataset:pred_text" },
  }));
  return againstRapidfuzz(folder, { metrics, manifests: { test: join(folder, "test", `pairs.${form}`) } });
}

function* spoiled(
  pairs: Iterable<Pair>,
  spoil: (words: string[], below: (limit: number) => number) => string[],
): Generator<Pair> {
  const below = seeded(3);
  for (const [ref] of pairs) yield [ref, spoil(ref.split(" "), below).join(" ")];
}

const halfWrong = (words: string[], below: (limit: number) => number): string[] =>
  words.map((word) => (below(2) === 0 ? word : [...word.slice(below(2))].reverse().join("") + "aeiou"[below(5)]));
const looping = (words: string[], below: (limit: number) => number): string[] =>
  below(20) === 0 ? [...words.slice(0, 5), ...Array<string[]>(150).fill(words.slice(-3)).flat()] : words;

/** Words drawn at random from 8,000, of which `percent` in a hundred are drawn again for the hypothesis. */
function longRow(length: number, percent: number): Pair {
  const below = seeded(4);
  const draw = (): string => `w${below(8000).toString(36)}`;
  const ref = Array.from({ length }, draw);
  return [ref.join(" "), ref.map((word) => (below(100) < percent ? draw() : word)).join(" ")];
}

function merging(): Race {
  const shards = [0, 1, 2].map((shard) => {
    const folder = inferenceDir(`shard-${shard}`, () => enlarged(english(), 100_000), "scp", 100_000 * shard);
    execFileSync(process.execPath, [CLI, "--inference_dir", folder]);
    return folder;
  });
  return { ours: [CLI, "merge", ...shards, "--shards", "3", "--output_dir", OUT] };
}

function withSclite(folder: string): Race {
  const [ref, hyp] = ["ref.trn", "hyp.trn"].map((name) => join(folder, "test", name));
  return {
    ours: [CLI, "score", ref, hyp, "--metrics", "wer", "--scoring", "sclite", "--output_dir", OUT],
    peer: ["sclite", join(folder, "test")],
  };
}

/** With no comment and no artifact nothing is sent; the addresses point nowhere all the same. */
export function actionEnv(given: Record<string, string>, workspace: string): Record<string, string> {
  const files = Object.fromEntries(
    ["GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_EVENT_PATH"].map((name) => [name, join(SCRATCH, name)]),
  );
  for (const [name, path] of Object.entries(files))
    writeFileSync(path, name === "GITHUB_EVENT_PATH" ? '{"repository": {"private": true}}' : "");
  const inputs = { ...given, comment: "never", artifact: "false" };
  return {
    ...files,
    ...Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    GITHUB_ACTIONS: "true",
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: "workflow_dispatch",
    GITHUB_REPOSITORY: "owner/recipes",
    GITHUB_API_URL: "http://127.0.0.1:9",
    ACTIONS_RESULTS_URL: "http://127.0.0.1:9",
  };
}

const throughAction = (folder: string, baseline: string): Race => ({
  ours: [join(PROJECT, "dist", "action", "main.js")],
  env: actionEnv({ "inference-dir": folder, "output-dir": OUT, baseline }, SCRATCH),
});

function tableOf(folders: string[]): Race {
  return { ours: [CLI, "table", ...folders] };
}

const model = (name: string): { bpemodel: string } => ({ bpemodel: join(SHARED, "spm", name) });
const LIBRISPEECH = real("librispeech/b1-rnnt");
const CALLS = real("earnings21/rev-kaldi");
export const workload = (name: string, target: number | undefined, prepare: () => Race): Workload => ({
  name,
  target,
  prepare,
});

export const WORKLOADS: Workload[] = [
  workload("LibriSpeech, WER + CER", 3, () => ({
    ...againstJiwer(LIBRISPEECH),
    ours: [CLI, "--inference_dir", LIBRISPEECH, "--output_dir", OUT],
  })),
  workload("LibriSpeech, WER + CER, from a config", 3, () => againstJiwer(LIBRISPEECH)),
  workload("300,000 utterances, WER + CER", 30, () => againstJiwer(many(300_000))),
  workload("300,000 utterances, no alignments", 2.5, () => againstRapidfuzz(many(300_000))),
  workload("44 calls, WER + CER", 8, () => againstJiwer(CALLS)),
  // One reference has a doubled space, which the bare loop counts.
  workload("44 calls, no alignments", 6, () =>
    againstRapidfuzz(CALLS, {
      metrics: BOTH.map((_target_) => ({ metric: { _target_, scoring: "espnet" }, inputs: ["ref", "hyp"] })),
    }),
  ),
  workload("100,000 utterances, TER, BPE", 10, () =>
    againstJiwer(many(100_000), ["TER"], model("tfasr-librispeech-bpe1000.model")),
  ),
  workload("100,000 utterances, TER, unigram", 8, () =>
    againstJiwer(many(100_000), ["TER"], model("wenet-librispeech-unigram5000.model")),
  ),
  workload("30,000 cased utterances, whisper_en", 12, () =>
    againstJiwer(cased(), ["WER"], { clean_types: "whisper_en" }),
  ),
  workload("One call, sclite's costs", 10, () =>
    withSclite(
      inferenceDir(
        "call-trn",
        () =>
          corpus("earnings21/rev-kaldi/calls")
            .sort(([a], [b]) => Math.abs(a.split(" ").length - 8700) - Math.abs(b.split(" ").length - 8700))
            .slice(0, 1),
        "trn",
      ),
    ),
  ),
  workload("3 million utterances, no alignments", 2, () => againstRapidfuzz(many(3_000_000))),
  workload("LibriSpeech, no alignments", 2, () => againstRapidfuzz(LIBRISPEECH)),
  workload("300,000 Mandarin utterances", 2, () => againstRapidfuzz(mandarin(300_000))),
  workload("300,000 Hindi and Kannada utterances", 2, () =>
    againstRapidfuzz(inferenceDir("indic", () => enlarged(corpus("indic/saaras-v3/test"), 300_000))),
  ),
  workload("300,000 utterances in another order", 2, () => againstRapidfuzz(many(300_000, "shuffled"))),
  workload("300,000 utterances in JSON Lines", 2, () => fromManifest("jsonl")),
  workload("300,000 utterances in CSV", 2, () => fromManifest("csv")),
  workload("300,000 utterances, half the words wrong", 2, () =>
    againstRapidfuzz(inferenceDir("half-wrong", () => spoiled(enlarged(english(), 300_000), halfWrong))),
  ),
  workload("300,000 utterances, 1 in 20 looping", 2, () =>
    againstRapidfuzz(inferenceDir("looping", () => spoiled(enlarged(english(), 300_000), looping))),
  ),
  workload("300,000 utterances, library, 16 a batch", 2, () => ({
    ours: [join(PROJECT, "bench", "small-batches.mjs"), join(many(300_000), "test"), OUT],
    peer: ["rapidfuzz", join(many(300_000), "test")],
  })),
  workload("1 million calls of wer() on nine words", 10, () => {
    const pair = ["the quick brown fox jumps over the lazy dog", "the quick brown fox jumped over a lazy dog"];
    return { ours: [join(PROJECT, "bench", "one-pair.mjs"), ...pair, OUT], peer: ["jiwer", "--pair", ...pair] };
  }),
  workload("30,000 utterances, sclite's costs", 2, () => withSclite(many(30_000, "trn"))),
  workload("30,000 cased utterances, whisper_basic", 2, () =>
    againstJiwer(cased(), ["WER"], { clean_types: "whisper_basic" }),
  ),
  ...["basic", "tacotron", "jaconv", "korean_cleaner", "vietnamese"].map((clean_types) =>
    workload(`30,000 cased utterances, ${clean_types}`, undefined, () => ({
      ours: stage(cased(), [{ _target_: "WER", clean_types }]),
    })),
  ),
  workload("44 calls, WER + CER, sclite's costs", undefined, () => ({
    ours: stage(
      CALLS,
      BOTH.map((_target_) => ({ _target_, scoring: "sclite" })),
    ),
  })),
  ...[10, 100].flatMap((percent) =>
    ["standard", "sclite"].map((scoring) =>
      workload(`One row of 100,000 words, ${percent}% wrong, ${scoring}`, undefined, () => ({
        ours: stage(
          inferenceDir(`long-row-${percent}`, () => [longRow(100_000, percent)]),
          [{ _target_: "WER", scoring }],
        ),
      })),
    ),
  ),
  workload("Two lines, score", undefined, () => {
    const folder = join(
      inferenceDir("two-lines", () => english().slice(0, 2)),
      "test",
    );
    return { ours: [CLI, "score", join(folder, "ref.scp"), join(folder, "hyp.scp")] };
  }),
  workload("LibriSpeech against a baseline", undefined, () => ({
    ours: stage(LIBRISPEECH, undefined, { baseline: real("librispeech/b2-nnlm") }),
  })),
  workload("300,000 utterances against a baseline in another order, Action", undefined, () =>
    throughAction(many(300_000), many(300_000, "shuffled")),
  ),
  workload("300,000 utterances, merge of 3 shards", undefined, merging),
  workload("A table of LibriSpeech's systems", undefined, () =>
    tableOf(testSetsIn(real("librispeech")).filter(isFolder)),
  ),
  workload("A table of 2 systems on 300,000 utterances", undefined, () =>
    tableOf([many(300_000), many(300_000, "shuffled")]),
  ),
];
