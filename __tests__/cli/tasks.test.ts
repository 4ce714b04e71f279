import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { score, table } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { type Files, folderWith, writeFiles } from "../support/files.js";

const lines = (count: number, line: (row: number) => string, from = 0) =>
  Array.from({ length: count }, (_, row) => `u${from + row} ${line(from + row)}\n`).join("");

function run(cwd: string, args: string, status = 0) {
  const outcome = cli(cwd, [...args.split(" "), "--json"]);
  expect(outcome.status, outcome.stderr).toBe(status);
  return JSON.parse(outcome.stdout);
}

const valuesOf = ({ results }: { results: { output: string; value: number }[] }) =>
  Object.fromEntries(results.map(({ output, value }) => [output, value]));

function commit(cwd: string) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of ["init -q", "add .", "commit -qm files"])
    execFileSync("git", [...identity, ...args.split(" ")], { cwd });
}

it.each([
  ["ref.scp hyp.scp --metrics bleu", { BLEU: 66.87 }],
  ["ref.scp ref.txt --metrics chrf", { chrF2: 100 }],
  ["said.txt heard.txt --metrics accuracy", { MicroAccuracy: 66.67, MacroAccuracy: 50 }],
  ["label.scp score.scp --metrics eer", { EER: 50 }],
  ["all.csv --metrics eer,rtfx", { EER: 50, RTFx: 2.75 }],
])("scores %s with no config", (args, values) => {
  const cwd = folderWith({
    "ref.scp": "u1 a b c d e\n",
    "ref.txt": "u1 a b c d e\n",
    "hyp.scp": "u1 a b c d x\n",
    "said.txt": "en\nde\nen\n",
    "heard.txt": "en\nen\nen\n",
    "label.scp": "a 1\nb 0\nc 1\nd 0\n",
    "score.scp": "a 0.9\nb 0.2\nc 0.1\nd 0.5\n",
    "all.csv": "id,label,score,duration,time\na,1,0.9,3,1\nb,0,0.2,4,1\nc,1,0.1,2,1\nd,0,0.5,2,1\n",
  });
  expect(valuesOf(run(cwd, `score ${args}`))).toMatchObject(values);
});

const sentence = (row: number) => `the ${row} cats sat on a warm mat`;
const label = (row: number) => "abc"[row % 3];

describe.each([
  { system: "esp2_st", output: "BLEU", ref: "dataset/text", hyp: "text", right: sentence, wrong: "the dog sat" },
  { system: "esp2_cls", output: "UA", ref: "ref", hyp: "hyp", right: label, wrong: "a" },
])("a recipe of $system", ({ system, output, ref, hyp, right, wrong }) => {
  const filesOf = (folder: string, every: number, count = 60, from = 0): Files => ({
    [`${folder}/test/${ref}.scp`]: lines(count, right, from),
    [`${folder}/test/${hyp}.scp`]: lines(count, (row) => (row % every ? right(row) : wrong), from),
    [`${folder}/test/score.scp`]: lines(count, (row) => `${row % 2} ${row % 3} ${row % 5}`, from),
  });
  const recipe = { "run.py": `import espnet3.systems.${system}.system\n`, "data/token_list": "a\nb\nc\n<unk>\n" };
  const gate = `--max_regression ${output}=1 --confidence 0.95`;

  it("is gated against a commit with its system's metrics", () => {
    const cwd = folderWith({ ...recipe, ...filesOf("exp", 20) });
    commit(cwd);
    const args = `--inference_dir exp --output_dir out --baseline git:HEAD ${gate}`;
    expect(run(cwd, args).verdict).toBe("passed");
    writeFiles(cwd, filesOf("exp", 2));
    expect(run(cwd, args, 1).reason).toContain(`${output} on test fell`);
  });

  it("gives the whole's results from shards, and a table", () => {
    const shards = { ...filesOf("s0", 2, 25), ...filesOf("s1", 2, 35, 25) };
    const cwd = folderWith({ ...recipe, ...filesOf("good", 20), ...filesOf("bad", 2), ...shards });
    for (const shard of ["s0", "s1"]) run(cwd, `--inference_dir ${shard} --partial`);
    const merged = run(cwd, `merge s0 s1 --shards 2 --output_dir all --baseline good ${gate}`, 1);
    expect(merged.reason).toContain(`${output} on test fell`);
    expect(valuesOf(merged)).toEqual(valuesOf(run(cwd, "--inference_dir bad")));
    expect(run(cwd, `table all good --outputs ${output}`).systems).toMatchObject([
      { name: "good", results: [{ tiedWithBest: true }] },
      { name: "all", results: [{ tiedWithBest: false, value: valuesOf(merged)[output] }] },
    ]);
  });
});

it("scores a commit with today's cleaners", () => {
  const cwd = folderWith({ "ref.scp": "u1 go left now then\n", "hyp.scp": "u1 Go, left now than\n" });
  commit(cwd);
  writeFiles(cwd, { "hyp.scp": "u1 Go, lift now than\n" });
  const args = "score ref.scp hyp.scp --clean_types basic --baseline git:HEAD --max_regression WER=0";
  expect(run(cwd, args, 1).results[0]).toMatchObject({ value: 50, baseline: { value: 25 } });
});

it("merges and compares runs with --missing", () => {
  const cwd = folderWith({ "ref.scp": lines(4, sentence), "hyp.scp": lines(3, sentence) });
  const whole = run(cwd, "score ref.scp hyp.scp --metrics bleu,wer --missing empty --output_dir one");
  expect(valuesOf(run(cwd, "merge one --shards 1 --missing empty --output_dir two"))).toEqual(valuesOf(whole));
  expect(run(cwd, "compare one two --max_regression BLEU=0").verdict).toBe("passed");
});

it("keeps the brevity penalty's interval within 1", async () => {
  const hyp = lines(41, (row) => (row % 2 ? "a b c d e f g h i" : "a b c"));
  const cwd = folderWith({ "ref.scp": lines(41, () => "a b c d e f"), "hyp.scp": hyp });
  const { results } = await score("ref.scp", "hyp.scp", { cwd, env: {}, metrics: ["bleu"] });
  const penalty = results.find(({ output }) => output === "BLEU_brevity_penalty");
  expect(penalty?.value).toBeLessThan(1);
  expect(penalty?.interval?.[1]).toBe(1);
});

it("says that a row with no label on either side counts as right", () => {
  const cwd = folderWith({ "all.csv": "ref,hyp,time\n,,s\na,b,1\n" });
  expect(JSON.stringify(run(cwd, "score all.csv --metrics wa").warnings)).toContain("both sides are empty in 1 row");
});

describe("a table of hypotheses", () => {
  const FILES = {
    "ref.scp": "u1 a b\nu2 c d\n",
    "a.scp": "u1 a b\nu2 c x\n",
    "b.scp": "u1 a x\nu2 c x\n",
    "a.csv": "id,ref,said\nu1,a b,a b\nu2,c d,c x\n",
    "b.csv": "id,ref,said\nu1,a b,a x\nu2,c d,c x\n",
    "edited.csv": "id,ref,said\nu1,a x,a x\nu2,c d,c x\n",
    "short.scp": "u1 a b\n",
    ...{ "ref/u1.txt": "a b", "a/u1.txt": "a b", "b/u1.txt": "a x" },
    ...{ "ref/u2.txt": "c d", "a/u2.txt": "c x", "b/u2.txt": "c x" },
  };
  const ratesOf = ({ systems }: { systems: { results: { value: number }[] }[] }) =>
    systems.map(({ results }) => results[0].value);

  it.each([
    "b.scp a.scp --ref ref.scp",
    "b a --ref ref",
    "b.csv a.csv --hyp_column said",
    "short.scp a.scp --ref ref.scp --missing empty",
  ])("takes %s", (args) => {
    expect(ratesOf(run(folderWith(FILES), `table ${args}`))).toEqual([25, 50]);
  });

  it("takes them beside results and commits, in the library too", async () => {
    const cwd = folderWith(FILES);
    commit(cwd);
    await score("ref.scp", "b.scp", { cwd, env: {}, outputDir: "out" });
    writeFiles(cwd, { "a.scp": "u1 a x\nu2 x x\n" });
    expect(ratesOf(await table(["out", "git:HEAD", "a.scp"], { cwd, env: {}, ref: "ref.scp" }))).toEqual([25, 50, 75]);
    expect(ratesOf(run(cwd, "table git:HEAD out --ref ref.scp --hyp a.scp"))).toEqual([25, 50]);
  });

  it.each([
    ["a.scp b.scp", "Name the references too"],
    ["a.scp c.scp --ref ref.scp", "The run c.scp does not exist"],
    ["a.scp short.scp --ref ref.scp", "In the run short.scp: "],
    ["a.scp b.scp git:HEAD --ref ref.scp", "Say with --hyp"],
    ["a.scp git:HEAD --ref ref.scp", "The run git:HEAD needs git"],
    ["a b --hyp_column said", "--hyp_column would have no effect"],
    ["a.csv edited.csv --hyp_column said", "references"],
  ])("refuses %s", (args, message) => {
    const outcome = cli(folderWith(FILES), ["table", ...args.split(" ")]);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
