import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { measure } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { ABC_MODEL, madeUpRows, read, recipe, scp, testSetFiles, valuesOf } from "../support/scoring.js";

const PAIR = { "ref.scp": scp("a b c"), "hyp.scp": scp("a x c") };

const contentsOf = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [
        join(parentPath, name).slice(folder.length),
        readFileSync(join(parentPath, name), "latin1"),
      ]),
  );

it("writes metrics.json as ESPnet3 does, with a test set named 2023 in its place", async () => {
  const config =
    "dataset: {test: [{name: tëst}, {name: 2023}]}\nmetrics:\n  - {metric: {_target_: WER}, inputs: [ref, hyp]}\n";
  const files = {
    "exp/tëst/ref.scp": scp("a b c"),
    "exp/tëst/hyp.scp": scp("a x c"),
    "exp/2023/ref.scp": scp("a"),
    "exp/2023/hyp.scp": scp("b"),
  };
  const cwd = folderWith(recipe(config, files));
  await measure({ cwd });
  expect(read(cwd, "exp", "metrics.json")).toBe(
    '{\n  "espnet3.systems.esp2_asr.metrics.wer.WER": {\n    "tëst": {\n      "WER": 33.33\n    },\n    "2023": {\n      "WER": 100.0\n    }\n  }\n}',
  );
});

it("keys and names the artifacts of an entry by its name, and finds a model from the recipe root", async () => {
  const config = `metrics:
  - {metric: {_target_: WER}, inputs: [ref, hyp]}
  - {name: pieces, metric: {_target_: TER, bpemodel: data/abc.model}, inputs: [ref, hyp]}\n`;
  const cwd = folderWith({ ...recipe(config, PAIR), "data/abc.model": readFileSync(ABC_MODEL) });
  await measure({ cwd });
  expect(JSON.parse(read(cwd, "exp", "metrics.json")).pieces).toEqual({ test: { TER: 33.33 } });
  expect(read(cwd, "exp", "test", "pieces_alignment")).toContain("HYP: ▁a ▁x ▁c\n");
});

it("scores a NeMo manifest with no SCP file", async () => {
  const config =
    'manifests: {dev: data/dev.json}\nmetrics:\n  - {metric: {_target_: WER}, inputs: {ref: "dataset:text", hyp: "dataset:pred_text"}}\n';
  const cwd = folderWith(
    recipe(config, { "data/dev.json": '{"text": "a b", "pred_text": "a"}\n{"text": "c d", "pred_text": "c d"}\n' }),
  );
  expect(valuesOf(await measure({ cwd }))).toEqual({ WER: 25 });
});

it("gives an unbound metric the lines to add", async () => {
  const cwd = folderWith(recipe("metrics:\n  - metric: {_target_: WER}\n", PAIR));
  const { status, stderr } = cli(cwd, []);
  expect(status).toBe(2);
  expect(stderr).toContain("conf/metrics.yaml:3: WER declares inputs; bind them in the metrics config");
  expect(stderr).toContain("    inputs:\n      ref: dataset:text\n      hyp: text\n");
});

it("warns when a file is scored against itself", async () => {
  const cwd = folderWith(recipe("metrics:\n  - {metric: {_target_: WER}, inputs: {ref: ref, hyp: ref}}\n", PAIR));
  expect((await measure({ cwd })).warnings).toEqual([expect.stringContaining("the same place")]);
});

it("leaves every earlier output as it was when a later test set is broken", async () => {
  const cwd = folderWith({ ...testSetFiles("exp/a", madeUpRows(20)), ...testSetFiles("exp/b", madeUpRows(20)) });
  await measure({ cwd, inferenceDir: "exp" });
  writeFiles(cwd, { ...testSetFiles("exp/a", madeUpRows(20, 2)), "exp/b/hyp.scp": "utt-0 cut short\n" });
  const before = contentsOf(cwd);
  await expect(measure({ cwd, inferenceDir: "exp" })).rejects.toThrow("utt-1");
  await expect(measure({ cwd, inferenceDir: "exp", outputDir: "new/out" })).rejects.toThrow("utt-1");
  expect(contentsOf(cwd)).toEqual(before);
  expect([readdirSync(cwd), readdirSync(join(cwd, "exp")).filter((name) => name.startsWith("."))]).toEqual([
    ["exp"],
    [],
  ]);
});

it("removes the alignments and the page that no longer belong to the results, but not a user's page", () => {
  const cwd = folderWith(recipe("", PAIR));
  cli(cwd, ["--html"]);
  expect(existsSync(join(cwd, "exp", "report.html"))).toBe(true);
  cli(cwd, ["--no-alignments"]);
  expect([readdirSync(join(cwd, "exp", "test")), existsSync(join(cwd, "exp", "report.html"))]).toEqual([
    ["hyp.scp", "ref.scp"],
    false,
  ]);
  writeFiles(cwd, { "exp/report.html": "mine" });
  cli(cwd, []);
  expect(read(cwd, "exp", "report.html")).toBe("mine");
});

it("writes through linked folders with spaces in their names", () => {
  const cwd = folderWith({
    "big disk/my set/ref.scp": scp("a b"),
    "big disk/my set/hyp.scp": scp("a"),
    "real exp/.keep": "",
  });
  symlinkSync(join(cwd, "big disk", "my set"), join(cwd, "real exp", "test"));
  symlinkSync(join(cwd, "real exp"), join(cwd, "exp"));
  expect(cli(cwd, ["--inference_dir", ".\\exp\\"]).status).toBe(0);
  expect(read(cwd, "big disk", "my set", "wer_alignment")).toContain("WER: 50.00");
});

it("gives the same report for rows in another order, in another folder", async () => {
  const rows = madeUpRows(500);
  const [one, other] = [rows, rows.toReversed()].map((order) => folderWith(testSetFiles("exp/test", order)));
  for (const cwd of [one, other]) await measure({ cwd, inferenceDir: "exp" });
  expect(read(one, "exp", "report.json")).toBe(read(other, "exp", "report.json"));
});

it("writes the same bytes on one thread and on three", () => {
  const entry = (name: string, metric: string) =>
    `  - {name: ${name}, metric: {_target_: ${metric}}, inputs: [ref, hyp]}\n`;
  const config = `metrics:\n${entry("w", "WER")}${entry("c", "CER, scoring: espnet")}${entry("s", "WER, scoring: sclite, clean_types: basic")}${entry("t", `TER, bpemodel: ${JSON.stringify(ABC_MODEL)}`)}`;
  const long = madeUpRows(6, 3).map((row) => ({
    ...row,
    ref: `${row.ref} `.repeat(400),
    hyp: `${row.hyp} `.repeat(400),
  }));
  const cwd = folderWith(
    recipe(config, { ...testSetFiles("exp/short", madeUpRows(9000)), ...testSetFiles("exp/long", long) }),
  );
  for (const threads of ["1", "3"]) expect(cli(cwd, ["--threads", threads, "--output_dir", threads]).status).toBe(0);
  const [one, three] = [contentsOf(join(cwd, "1")), contentsOf(join(cwd, "3"))];
  expect(Object.keys(one)).toHaveLength(19);
  expect(Object.keys(one).filter((name) => one[name] !== three[name])).toEqual([]);
});

it("knows the rows' ids on threads when it writes no alignments", () => {
  const rows = Array.from({ length: 9000 }, (_, row) => ({
    id: `u${row}`,
    ref: row % 700 === 1 ? "ignore_time_segment_in_scoring" : `今天天气很好${row}`,
    hyp: `今天天汽很好${row}`,
  }));
  const cwd = folderWith(testSetFiles("exp/test", rows));
  const args = (threads: string) => `--inference_dir exp --no_alignments --threads ${threads} --output_dir ${threads}`;
  for (const threads of ["1", "3"]) expect(cli(cwd, args(threads).split(" ")).stderr).toContain("(such as u0)");
  expect(contentsOf(join(cwd, "3"))).toEqual(contentsOf(join(cwd, "1")));
});

it("names the line of a fault that another thread found", () => {
  const cwd = folderWith({ ref: scp("a", "b { c"), hyp: scp("a", "b") });
  const { status, stderr } = cli(cwd, ["score", "ref", "hyp", "--scoring", "sclite", "--threads", "2"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("ref:2: the alternation is malformed")]);
});
