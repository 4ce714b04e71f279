import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { read } from "../support/scoring.js";
import { hasShared, shared, sharedLines } from "../support/shared.js";

const expected = sharedLines("corpora", "expected.jsonl");
const folders = hasShared ? [...new Set(expected.map(({ dir }) => dir))] : ["every corpus"];

/** Scores one test set of the shared corpora with these entries, named m0, m1 and so on. */
function measureWith(dir: string, entries: { metric: object; inputs?: object }[]) {
  const [corpus, system, testSet] = dir.split("/");
  const metrics = entries.map((entry, at) => ({ name: `m${at}`, inputs: { ref: "ref", hyp: "hyp" }, ...entry }));
  const config = { inference_dir: shared("corpora", corpus, system), dataset: { test: [{ name: testSet }] }, metrics };
  const root = folderWith({ "conf/metrics.yaml": JSON.stringify(config) });
  const { stdout, stderr, status } = cli(root, ["--output_dir", "out", "--json", "--no_alignments"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).results;
}

describe.skipIf(!hasShared)("real recogniser output", () => {
  it.each(folders)("%s gives the counts of jiwer and sclite", (dir) => {
    const rows = expected.filter((row) => row.dir === dir);
    const entries = rows.map(({ metric, scoring, bpemodel }) => ({
      metric: { _target_: metric, scoring, ...(bpemodel && { bpemodel: shared("spm", bpemodel) }) },
    }));
    const results = measureWith(dir, entries);
    // On whole calls jiwer splits the problem, and so breaks ties otherwise.
    const comparable = ({ hits, substitutions, deletions, insertions }) =>
      dir.startsWith("earnings21")
        ? [hits + substitutions + deletions, substitutions + deletions + insertions]
        : [hits, substitutions, deletions, insertions];
    expect(results.map(({ value, counts }) => [value, comparable(counts)])).toEqual(
      rows.map((row) => [row.value, comparable(row)]),
    );
  });

  it.each(hasShared ? folders.filter((dir) => dir.startsWith("librispeech")) : folders)(
    "%s gives its published U-WER and B-WER",
    (dir) => {
      const entry = {
        metric: { _target_: "KeywordWER", scoring: "sclite" },
        inputs: { ref: "ref", hyp: "hyp", keywords: "keywords" },
      };
      const results = measureWith(dir, [entry]);
      expect(results.map(({ output }) => output)).toEqual(["B_WER", "U_WER"]);
      for (const { output, value, counts } of results) {
        const line = read(shared("corpora", dir, "published.txt"))
          .split("\n")
          .find((text) => text.startsWith(output.replace("_", "-")));
        const [rate, tokens, substitutions, insertions, deletions] = line?.match(/(?<==)[\d.]+/g)?.map(Number) ?? [];
        expect(counts).toEqual({ hits: tokens - substitutions - deletions, substitutions, deletions, insertions });
        expect(value).toBeCloseTo(rate, 2);
      }
    },
  );

  it("gives sclite's counts on NIST's trn pair", () => {
    const root = folderWith();
    for (const side of ["ref", "hyp"]) copyFileSync(shared("sctk", `csrnab.${side}`), join(root, `${side}.trn`));
    const { stdout } = cli(root, ["score", "ref.trn", "hyp.trn", "--scoring", "sclite", "--metrics", "wer", "--json"]);
    expect(JSON.parse(stdout).results[0].counts).toEqual({
      hits: 1263,
      substitutions: 131,
      deletions: 12,
      insertions: 26,
    });
  });
});
