import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { type Files, folderWith, writeFiles } from "../support/files.js";
import { ABC_MODEL, recipe, scp, valuesOf } from "../support/scoring.js";

const REF = scp("go left", "turn right now", "stop");
const GOOD = scp("go left", "turn right cow", "stop");
const BAD = scp("go lift", "turn right cow", "stop");
const EASY = "u1 go left\nu3 stop\n";
const FILES = { "ref.scp": REF, "hyp.scp": GOOD };

function run(root: string, line: string) {
  const { status, stdout, stderr } = cli(root, line.split(" "));
  return [status, stdout + stderr];
}
const ends = (status: number, words: string) => [status, expect.stringContaining(words)];

function committed(files: Files) {
  const root = folderWith(files);
  for (const args of ["init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm base"]) {
    execFileSync("git", args.split(" "), { cwd: root });
  }
  return root;
}

describe("score", () => {
  it("leads with what was scored, writes nothing unasked, and says what it wrote", () => {
    const root = folderWith({ ...FILES, "conf/metrics.yaml": "gates: [{metric: WER, max: 1}]\n" });
    expect(run(root, "score ref.scp hyp.scp")).toEqual([0, expect.stringMatching(/^Scored: hyp.scp against ref.scp/)]);
    expect(readdirSync(root)).toEqual(["conf", "hyp.scp", "ref.scp"]);
    expect(run(root, "score ref.scp hyp.scp --html")).toEqual(ends(0, "Wrote report.html."));
    expect(run(root, "score ref.scp hyp.scp --metrics_config conf/metrics.yaml")).toEqual(ends(1, "limit of 1"));
    expect(run(root, "--ref ref.scp --hyp hyp.scp")).toEqual(ends(1, "Wrote measure-results/metrics.json"));
  });

  it.each(["old.txt", "out", "out/report.json", "out/metrics.json", "git:HEAD"])("gates against %s", (baseline) => {
    const root = committed({ ...FILES, "old.txt": GOOD });
    run(root, "score ref.scp hyp.scp --output_dir out");
    const gate = `score ref.scp hyp.scp --baseline ${baseline} --max_regression WER=1`;
    expect(run(root, gate)).toEqual(ends(0, "Passed"));
    writeFiles(root, { "hyp.scp": BAD });
    expect(run(root, gate)).toEqual(ends(1, "rose by 16.6"));
  });

  it("takes an older table or folder, and sees its references", () => {
    const table = (ref: string, hyp: string) => `[{"id":"a","text":"${ref}","hyp":"${hyp}"}]`;
    const root = committed({
      "t.json": table("a b", "a b"),
      "old.json": table("a b", "a b"),
      "r/a.txt": "a b",
      "h/a.txt": "a b",
    });
    writeFiles(root, { "t.json": table("a b", "a"), "h/a.txt": "a", "o/a.txt": "a b" });
    for (const files of ["t.json --baseline old.json", "r h --baseline o", "r h --baseline git:HEAD"]) {
      expect(run(root, `score ${files} --max_regression WER=1`)).toEqual(ends(1, "rose by 50"));
    }
    writeFiles(root, { "t.json": table("a", "a") });
    expect(run(root, "--hyp t.json --baseline git:HEAD --max WER=5")).toEqual(ends(1, "(1 edited)"));
    expect(run(root, "score t.json --baseline t.json")).toEqual(ends(2, "is what this run scores"));
    expect(run(root, "score r o --baseline git:HEAD")).toEqual(ends(2, "does not have o"));
  });

  it("feeds inputs by their roles, and further ones by name", () => {
    const metric = `import { Field, RowMetric } from "speech-measure";
export class Gap extends RowMetric {
  static inputs = [new Field("guess", "number", { role: "system" }), new Field("label", "number"), new Field("weight", "number", { optional: true })];
  static outputs = [new Field("gap", "number")];
  row({ guess, label, weight = 1 }) { return { gap: weight * (guess - label) }; }
  score({ gap }) { return { gap }; }
}`;
    const config = (inputs: string) => `metrics: [{metric: {_target_: ./gap.ts#Gap}, inputs: [${inputs}]}]\n`;
    const root = folderWith({
      "gap.ts": metric,
      "two.yaml": config("guess, label"),
      "three.yaml": config("guess, label, weight"),
      "r.scp": scp("1", "2"),
      "h.scp": scp("5"),
      "t.csv": "weight,label,guess\n2,1,5\n",
    });
    const values = (line: string) => valuesOf(JSON.parse(cli(root, `score ${line} --json`.split(" ")).stdout));
    expect(values("r.scp h.scp --metrics_config two.yaml --missing skip")).toEqual({ gap: 4 });
    expect(values("t.csv --metrics_config three.yaml")).toEqual({ gap: 8 });
    expect(run(root, "score r.scp h.scp --metrics_config three.yaml")).toEqual(ends(2, '"weight" needs a column'));
  });
});

describe("--missing", () => {
  const skip = "score ref.scp easy.scp --missing skip --max WER=5";

  it("lets no run pass by dropping the hard utterances", () => {
    const root = folderWith({ ...FILES, "easy.scp": EASY });
    expect(run(root, skip)).toEqual(ends(1, "1 utterance with no hypothesis is left out"));
    expect(run(root, `${skip} --accept --output_dir part`)).toEqual(ends(0, "Accepted"));
    run(root, "score ref.scp hyp.scp --missing skip --output_dir whole");
    for (const baseline of ["hyp.scp", "whole", "whole/metrics.json"])
      expect(run(root, `${skip} --baseline ${baseline}`)[0]).toBe(1);
    expect(run(root, `${skip} --baseline part --output_dir again`)).toEqual(ends(0, "Passed"));
    expect(run(root, "compare part again --max WER=5")).toEqual(ends(0, "Passed"));
    expect(run(root, "compare whole/metrics.json again --max WER=5")).toEqual(ends(1, "too good"));
  });

  it("is a setting that a baseline must share", () => {
    const root = folderWith(FILES);
    run(root, "score ref.scp hyp.scp --output_dir out");
    expect(run(root, "score ref.scp hyp.scp --missing empty --baseline out --max WER=50")).toEqual(
      ends(1, "(missing)"),
    );
  });

  it.each(["empty", "skip"])("%s leaves results that compare and merge check against their files", (missing) => {
    const root = folderWith({ "e/t/ref.scp": REF, "e/t/hyp.scp": EASY });
    expect(run(root, `--inference_dir e --missing ${missing} --partial`)).toEqual(ends(0, `(--missing ${missing})`));
    expect(run(root, "merge e --shards 1 --output_dir m")).toEqual(ends(2, "Pass the same to merge"));
    expect(run(root, `merge e --shards 1 --output_dir m --missing ${missing}`)).toEqual(
      ends(0, `(--missing ${missing})`),
    );
    expect(run(root, "compare m e --max_regression WER=0")).toEqual(ends(0, "Passed"));
    writeFiles(root, { "e/t/hyp.scp": GOOD });
    expect(run(root, "compare m e")).toEqual(ends(2, "are not those of its t/hyp.scp"));
  });
});

describe("the flags for metrics in the stage", () => {
  const wer = (options = "") => `metrics: [{metric: {_target_: WER${options}}, inputs: [ref, hyp]}]\n`;
  const GATE = "--baseline git:HEAD --max WER=50";

  it("choose entries, and fill what those leave unset", () => {
    const root = folderWith(
      recipe(wer(", scoring: espnet, clean_types: null"), { ...FILES, "hyp.scp": GOOD.replace("go", "GO") }),
    );
    const { stdout } = cli(root, "--metrics wer,cer --clean_types basic --json".split(" "));
    expect(JSON.parse(stdout).results).toMatchObject([
      { value: 16.67, signature: { settings: { scoring: "espnet" } } },
      { output: "CER", signature: { settings: { scoring: "standard", clean_types: ["basic"] } } },
    ]);
    expect(run(root, "--scoring sclite")).toEqual(ends(2, "WER has its own scoring, and --scoring disagrees"));
  });

  it("do not make a commit's settings look changed", () => {
    const root = committed(recipe(wer(), FILES));
    expect(run(root, `${GATE} --clean_types basic --missing empty --metrics wer,mer`)).toEqual(ends(0, "Passed"));
  });

  it("do not hide that a commit had other settings", () => {
    const root = committed(recipe(wer(", clean_types: [jaconv]"), FILES));
    writeFiles(root, recipe(wer(), {}));
    expect(run(root, `${GATE} --clean_types basic`)).toEqual(ends(1, "(clean_types)"));
  });

  it("do not hide that a file which they name has changed", () => {
    const root = committed({ ...FILES, model: readFileSync(ABC_MODEL) });
    const line = "score ref.scp hyp.scp --metrics ter --bpemodel model --baseline git:HEAD --max TER=99";
    expect(run(root, line)[1]).not.toContain("(bpemodel)");
    writeFiles(root, { model: readFileSync(ABC_MODEL.replace("abc.model", "unigram.model")) });
    expect(run(root, line)).toEqual(ends(1, "(bpemodel)"));
  });
});

it("groups the flags in --help, and lists the metrics", () => {
  const [, help] = run(folderWith(), "score --help");
  expect(help).toMatch(/\nInput:\n[\s\S]*\nMetrics:\n[\s\S]*\nGate:\n[\s\S]*\nOutput:\n[\s\S]*\n {2}mer +mixed/i);
});
