import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cleaner, measure, merge, WER } from "../../../src/index.js";
import { planMeasure } from "../../../src/plan/plan-measure.js";
import { filesRead } from "../../../src/plan/sources.js";
import { createHost } from "../../../src/support/host.js";
import { cli } from "../../support/cli.js";
import { folderWith, writeFiles } from "../../support/files.js";
import { madeUpRows, recipe, reportIn, scp, testSetFiles, valuesOf } from "../../support/scoring.js";

const load = (rules: string | Uint8Array, ...before: string[]) =>
  cleaner([...before, join(folderWith({ "rules.yaml": rules }), "rules.yaml")] as any);

it.each([
  ["replace: {ok: okay, gonna: going to}\ndrop: [um]", "um ok umpire  gonna booked um", "okay umpire going to booked"],
  ["replace: {a: b, b: a, a b c: x}", "a b a b c a b", "b a x b a"],
  ["drop: [you know, '[noise]']", "you you know know [noise]", "you know"],
  ["replace: {no: 007, 1.10: true, constructor: x}", "no 1.10 1.1 toString", "007 true 1.1 toString"],
  ['replace: {um: ""}\ndrop:', "Um um um,", "Um um,"],
  ["drop: [呃]\nreplace: {好的: ok}", "呃今天呃 好的", "今天 ok"],
  ["replace: {cafe\u0301: bar}", "café cafe\u0301", "bar bar"],
  ["\ufeff# ours\r\nreplace:\r\n  ok:\tokay \r\n\r\ndrop:\r\n- um\r\n", "um ok", "okay"],
  ["replace:\r  ok: okay\rdrop: [um]\r", "um ok", "okay"],
])("applies %j", async (rules, text, cleaned) => expect((await load(rules))(text)).toBe(cleaned));

it("cleans its rules as the text before it", async () => {
  const clean = await load('replace: {"Mr.": Mister, E-mail: email}\ndrop: ["<unk>"]', "tags", "basic");
  expect(clean("MR. Lee's e-mail <unk>")).toBe("mister lee's email");
});

it.each([
  ["", "holds no rules"],
  ["replace: {}\ndorp: [um]", 'rules.yaml:2: this key is unknown. Did you mean "drop"?'],
  ["ok: okay", "this key is unknown"],
  ["- um", "no list of rules"],
  ["drop: um, uh", "`drop:` has the wrong form"],
  ["drop:\n  - [noise]", "rules.yaml:2: a word or a phrase is expected"],
  ["replace: {1,000: thousand}", "has no replacement"],
  ["replace:\n\tok: okay", "Indent with spaces"],
  ["replace:\n  ok: okay\n  ok: fine", /rules.yaml:3: .*rules.yaml:2 has another rule/],
  ["drop: [um]\n---\ndrop: [uh]", "not valid YAML"],
  ["drop: [!laugh um]", "not valid YAML"],
  ["drop: ['']", "names no word"],
  [`drop: [${"a ".repeat(101)}]`, "limit of 100 words"],
  [`drop: ${"[".repeat(50_000)}`, "lists within lists"],
  ["#".repeat(2 ** 18 + 1), "limit of 256 KiB"],
  [Buffer.from("drop: [é]", "latin1"), "not UTF-8"],
])("refuses a wrong file (%#)", (rules, message) => expect(load(rules)).rejects.toThrow(message));

describe("in a run", () => {
  const config = (path = "data/rules.yaml") =>
    `metrics: [{metric: {_target_: WER, clean_types: [basic, ${path}]}, inputs: [ref, hyp]}]\ngates: [{metric: WER, max: 50}]`;
  const files = { "data/rules.yaml": "drop: [um]\n", "ref.scp": scp("Um, go left"), "hyp.scp": scp("go lift") };

  it("is found from the recipe root, and is among the files that Nx hashes", async () => {
    const cwd = folderWith(recipe(config(), files));
    expect(valuesOf(await measure({ cwd, env: {} }))).toEqual({ WER: 50 });
    expect(filesRead(planMeasure({}, createHost(cwd, {})))).toContain(join(cwd, "data/rules.yaml"));
  });

  it.each(["old", "git:HEAD"])("counts by its content, not its path, against the baseline %s", async (baseline) => {
    const cwd = folderWith(recipe(config(), files));
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd });
    for (const args of ["init -q", "add .", "commit -qm start"]) git(...args.split(" "));
    await measure({ cwd, env: {}, outputDir: "old" });
    const against = (more) => measure({ cwd: writeFiles(cwd, more), env: { PATH: process.env.PATH }, baseline });
    renameSync(join(cwd, "data/rules.yaml"), join(cwd, "data/ours.yml"));
    expect((await against(recipe(config("data/ours.yml"), {}))).verdict).toBe("passed");
    const edited = await against(recipe(config(), { "data/rules.yaml": "drop: [um, left, lift]\n" }));
    expect([edited.verdict, edited.reason]).toEqual([
      "failed",
      expect.stringContaining("other settings than the baseline (clean_types)"),
    ]);
  });

  it("signs the file of a metric that the caller built", async () => {
    const cwd = folderWith(recipe("", files));
    const metrics = [new WER({ clean_types: join(cwd, "data/rules.yaml") as any })];
    const { results } = await measure({ cwd, env: {}, metrics });
    expect(results[0].signature?.settings.clean_types).toEqual([expect.stringMatching(/^sha256:/)]);
  });

  it("merges without the file, but not shards of different rules", async () => {
    const second = { "b/test/ref.scp": "v1 um stop\n", "b/test/hyp.scp": "v1 stop\n" };
    const cwd = folderWith({ ...recipe(config(), files), ...second });
    const merged = () =>
      merge([join(cwd, "exp"), join(cwd, "b")], { cwd: folderWith(), env: {}, shards: 2, outputDir: "out" });
    for (const inferenceDir of ["exp", "b"]) await measure({ cwd, env: {}, inferenceDir });
    expect(valuesOf(await merged())).toEqual({ WER: 33.33 });
    await measure({ cwd: writeFiles(cwd, { "data/rules.yaml": "drop: [uh]" }), env: {}, inferenceDir: "b" });
    await expect(merged()).rejects.toThrow("different settings (clean_types)");
  });

  it("works from the command line and on threads", () => {
    const rows = madeUpRows(9000).map((row) => ({ ...row, hyp: `um ${row.ref}` }));
    const cwd = folderWith({ ...testSetFiles("t", rows), "rules.yaml": "drop: [um]" });
    const args = "score t/ref.scp t/hyp.scp --clean_types ./rules.yaml --threads 3 --output_dir out".split(" ");
    expect(cli(cwd, args).status).toBe(0);
    expect(valuesOf(reportIn(cwd, "out"))).toEqual({ WER: 0, CER: 0 });
  });
});
