import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { ABC_MODEL, read } from "../support/scoring.js";
import { hasShared, shared } from "../support/shared.js";

/** A public recipe after inference, with the command line, directory and test sets that its notes give. */
function inferred(name: string) {
  const source = shared("recipes", name);
  const notes = read(source, "SOURCES.txt");
  const [args, folder, list] = [/with: (.*)/, /^inference_dir: (.*)/m, /^test sets.*: (.*)/m].map(
    (line) => line.exec(notes)?.[1] ?? "",
  );
  const testSets: string[] = JSON.parse(list.replaceAll("'", '"'));
  const configs = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));
  const root = folderWith(Object.fromEntries(configs.map((file) => [file, readFileSync(join(source, file))])));
  for (const testSet of [...testSets, "left-over"]) {
    writeFiles(join(root, folder, testSet), { "text.scp": "0 a x c\n", "dataset/text.scp": "0 a b c\n" });
  }
  const scores = () => Object.values<any>(JSON.parse(read(root, folder, "metrics.json")));
  const expected = (output: string, value: number) =>
    Object.fromEntries(testSets.map((testSet) => [testSet, { [output]: value }]));
  return { root, run: () => cli(root, ["--stages", "measure", ...args.split(" ")]), scores, expected };
}

describe.skipIf(!hasShared)("ESPnet3's own recipes", () => {
  it.each(["mini_an4", "librispeech_100", "americasnlp22"])("%s runs unchanged", (name) => {
    const { run, scores, expected } = inferred(name);
    expect(run()).toMatchObject({ status: 0, stderr: "" });
    expect(scores()).toEqual([expected("WER", 33.33), expected("CER", 20)]);
  });

  it("an4 runs with the lines that its error gives", () => {
    const { root, run, scores, expected } = inferred("an4");
    const { status, stderr } = run();
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining("WER declares inputs; bind them in the metrics config"),
    ]);
    const [lines] = /^ {4}inputs:\n(?: {6}.*\n)+/m.exec(stderr) ?? [""];
    const config = read(root, "conf", "metrics.yaml").replaceAll("  - metric:", `  - ${lines.trimStart()}    metric:`);
    writeFiles(root, { "conf/metrics.yaml": config, "data/unigram_30/unigram.model": readFileSync(ABC_MODEL) });
    expect(run().status).toBe(0);
    expect(scores()).toEqual([expected("WER", 33.33), expected("CER", 20), expected("TER", 33.33)]);
  });

  it("libricss is pointed from its Python class to Command", () => {
    expect(inferred("libricss").run()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/SAWER[\s\S]*Command/),
    });
  });
});
