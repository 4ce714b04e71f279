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
