import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare, InputError, measure, merge } from "../../src/index.js";
import { readRun } from "../../src/run/stored/read.js";
import { encodeRun } from "../../src/run/stored/write.js";
import { folderWith, writeFiles } from "../support/files.js";
import { madeUpRows, read, testSetFiles } from "../support/scoring.js";
import { PROJECT } from "../support/shared.js";

/** Written by the first release from the SCP files in `inputs`. It must open for ever: never regenerate it. */
const FORMAT_1 = join(PROJECT, "__tests__", "fixtures", "format-1");
const runs = Number(process.env.FUZZ_RUNS ?? 150);

async function measured() {
  const cwd = folderWith(testSetFiles("exp/test", madeUpRows(30)));
  await measure({ cwd, env: {}, inferenceDir: "exp", outputDir: "out", max: ["WER=90"] });
  return { cwd, state: readFileSync(join(cwd, "out", "measure-state.bin")) };
}

it("reads back all that it wrote, and stores no text", async () => {
  const { cwd, state } = await measured();
  expect(Buffer.concat(encodeRun(readRun(join(cwd, "out"), "out"), { keepsSideFiles: true }).state).equals(state)).toBe(
    true,
  );
  expect(state.toString()).not.toMatch(/left|café|早上/);
});

it.each(["results", "results/report.json", "results/metrics.json"])(
  "takes format 1's %s as a baseline",
  async (baseline) => {
    const report = await measure({
      cwd: FORMAT_1,
      env: {},
      inferenceDir: "inputs",
      outputDir: folderWith(),
      baseline,
      maxRegression: ["WER=0"],
    });
    expect(report.verdict).toBe("passed");
    expect(report.results.map(({ baseline }) => [baseline?.value, baseline?.delta, baseline?.leftOut])).toEqual([
      [30, 0, undefined],
      [16.28, 0, undefined],
    ]);
  },
);

it("reads format 1's speakers, digests and alignments", async () => {
  const outputDir = folderWith();
  await merge(["results"], { cwd: FORMAT_1, env: {}, shards: 1, outputDir });
  expect(readFileSync(join(outputDir, "test", "wer_alignment"), "utf8")).toContain("HYP: 打开 灯 lights ***");
  const today = folderWith();
  await measure({ cwd: FORMAT_1, env: {}, inferenceDir: "inputs", outputDir: today });
  const rowsOf = (folder: string) => {
    const { table, digests, utterances } = readRun(folder, "").metrics[0].measurements[0].rows ?? expect.unreachable();
    return [{ ...table, keyed: undefined }, digests, utterances.attributes];
  };
  expect(rowsOf(join(FORMAT_1, "results"))).toEqual(rowsOf(today));
});

describe("format 1 with two error rates in one metric, and a custom metric with counts and a text state", () => {
  const cwd = join(FORMAT_1, "shards");

  it("merges as shards, also beside one of today's", async () => {
    const [today, outputDir] = [folderWith(), folderWith()];
    await measure({ cwd, env: {}, inferenceDir: "s1", outputDir: today, partial: true });
    for (const second of ["s1", today]) {
      const report = await merge(["s0", second], { cwd, env: {}, shards: 2, outputDir });
      expect(read(outputDir, "metrics.json")).toBe(read(cwd, "whole/metrics.json"));
      const { results, checks } = JSON.parse(read(cwd, "whole/report.json"));
      expect(report).toMatchObject({ results, checks });
    }
  });

  it("serves as a baseline, row by row", async () => {
    const root = folderWith();
    cpSync(cwd, root, { recursive: true });
    cpSync(join(root, "whole/test"), join(root, "new/test"), { recursive: true });
    const against = (files) =>
      measure({ cwd: writeFiles(root, files), env: {}, inferenceDir: "new", baseline: "whole/report.json" });
    const { verdict, results } = await against({
      "new/test/hyp.scp": read(cwd, "whole/test/hyp.scp").replace("anna at rome", "hannah at home"),
    });
    expect([
      verdict,
      ...results.map(({ baseline }) => [baseline?.delta, baseline?.by, baseline?.explanation?.worse]),
    ]).toEqual(["passed", [4.167, "utterance", 1], [-1.389, "utterance", 0], [0, "utterance", 0]]);
    const keywords = read(cwd, "whole/test/keywords.scp").replace("u0 anna", "u0 bob");
    expect((await against({ "new/test/keywords.scp": keywords })).reason).toContain("(1 edited)");
  });
});

it("refuses every cut or changed state file, and one from a later release", async () => {
  const { cwd, state } = await measured();
  const reading = (bytes: Uint8Array | string) => () =>
    readRun(writeFiles(join(cwd, "out"), { "measure-state.bin": bytes }), "out");
  for (let at = 0; at < state.length; at += 7) {
    expect(reading(state.subarray(0, at))).toThrow(InputError);
    expect(reading(state.with(at, state[at] ^ 4))).toThrow(InputError);
  }
  expect(reading("speech-measure state 3\n")).toThrow("later release");
});

it("gives a result or a clear error for any stored run with a valid checksum", async () => {
  const { cwd, state } = await measured();
  const edits = readFileSync(join(cwd, "out", "test", "wer_edits.bin"));
  await measure({
    cwd: writeFiles(
      cwd,
      testSetFiles(
        "exp/test",
        madeUpRows(30).map((row) => ({ ...row, hyp: "go" })),
      ),
    ),
    inferenceDir: "exp",
    outputDir: "new",
  });
  const changes = (length: number) =>
    fc.array(fc.tuple(fc.nat(length - 1), fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 57 }))), { maxLength: 2 });
  const changed = (bytes: Buffer, list: number[][]) =>
    Buffer.from(list.reduce((copy, [at, value]) => copy.with(at, value), bytes));
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(changes(state.length - 4), changes(edits.length), async (inState, inEdits) => {
      const body = changed(state, inState);
      body.writeUInt32LE(crc32(body.subarray(0, -4)), body.length - 4);
      writeFiles(cwd, { "out/measure-state.bin": body, "out/test/wer_edits.bin": changed(edits, inEdits) });
      for (const use of [
        () => compare("out", "new", { cwd, env: {} }),
        () => merge(["out"], { cwd, env: {}, shards: 1, outputDir: "merged" }),
      ]) {
        const outcome = await use().catch((error) => error);
        if (outcome instanceof Error && !(outcome instanceof InputError)) throw outcome;
        outcomes.add(outcome instanceof Error);
      }
    }),
    { seed: 7, numRuns: runs },
  );
  expect(outcomes.size).toBe(2);
});
