import { copyFileSync, linkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compare, merge } from "../../src/index.js";
import { git } from "../action/support/project.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { ABC_MODEL, testSetFiles } from "../support/scoring.js";
import { config, EXACT_MATCH, messages, pair, rows, run, store, WER_ONLY, withErrors } from "./runs.js";

const MAX = "{metric: WER, max: 5}";

describe("what was asked for is scored", () => {
  const files = { ...config(MAX), ...testSetFiles("new/test", rows(3)), "conf/training_b.yaml": "lr: 1" };

  it.each([
    [{ trainingConfig: "conf/training_b.yaml" }, "--training_config would have no effect"],
    [{ expDir: "exp/b", inferenceDir: "new" }, "--exp_dir would have no effect"],
    [{ noConfig: true, metricsConfig: "conf/metrics.yaml" }, "--no_config does not go with"],
  ])("refuses %j", async (options, message) => {
    await expect(run(folderWith(files), options)).rejects.toThrow(message);
  });

  it("takes a flag that agrees with the folder", async () => {
    expect((await run(folderWith(files), { expDir: "." })).scored).toEqual({
      label: "new",
      config: "conf/metrics.yaml",
    });
  });

  it("refuses two files that could be the references", async () => {
    const root = folderWith({ ...testSetFiles("new/test", rows(1)), "new/test/dataset/text.scp": "u0 a\n" });
    await expect(run(root, { inferenceDir: "new" })).rejects.toThrow("could be the references");
  });
});

describe("the yardstick is the baseline's", () => {
  const entry = (metric: string, inputs = "[ref, hyp]") =>
    `metrics: [{metric: {_target_: ${metric}}, inputs: ${inputs}}]\n`;
  const today = testSetFiles("new/test", withErrors(10));
  const custom = `import { one } from "./lib/one.js";\n${EXACT_MATCH("higherIsBetter: true").replace("/ 10", "/ one")}`;
  const edited = withErrors(10).map((row, at) => (at === 0 ? { ...row, ref: row.hyp } : row));

  const CHANGES: [string, object, object, string][] = [
    ["a reference is edited", config(MAX), testSetFiles("new/test", edited), "other references"],
    ["the run is cut short", config(MAX), testSetFiles("new/test", withErrors(1, 99)), "other references"],
    ["a cleaner is added", config(MAX), config(MAX, entry("WER, clean_types: [basic]")), "(clean_types)"],
    [
      "the default metrics get a cleaner",
      config(MAX, ""),
      config(MAX, entry("WER, clean_types: [basic]")),
      "(clean_types)",
    ],
    [
      "a keyword list is edited",
      { ...config("{metric: B_WER, max: 50}", entry("KeywordWER, keywords_file: kw.txt")), "kw.txt": "b\nj\n" },
      { "kw.txt": "b\n" },
      "(keywords_file)",
    ],
    [
      "a file that a custom metric imports is edited",
      {
        ...config("{metric: exact, min: 1}", entry("./m.ts#Exact")),
        "m.ts": custom,
        "lib/one.ts": "export const one = 1;",
      },
      { "lib/one.ts": "export const one = 0.5;" },
      "(imported code)",
    ],
  ];

  describe.each(["a folder that is scored again", "stored results", "a report", "git"])("from %s", (form) => {
    it.each(CHANGES)("fails a limit when %s, until that is accepted", async (_, before, change, words) => {
      const root = folderWith({ ...today, ...testSetFiles("old/test", withErrors(10)), ...before });
      git(root, "init", "-q", "--template=");
      git(root, "add", "-A");
      git(root, "commit", "-qm", "Before");
      await store(root, { outputDir: "old" });
      await store(root);
      copyFileSync(join(root, "stored/report.json"), join(root, "base.json"));
      const baseline = { "stored results": "stored", "a report": "base.json", git: "git:HEAD" }[form] ?? "old";
      expect((await run(root, { baseline })).verdict).toBe("passed");
      const report = await run(writeFiles(root, change as any), { baseline, ifNoBaseline: "warn" });
      expect(report.checks).toEqual([
        expect.objectContaining({ status: "failed", message: expect.stringContaining(words) }),
      ]);
      expect((await run(root, { baseline, accept: true })).verdict).toBe("accepted");
    });
  });

  it("fails when a reference is bound to another file, or speakers are regrouped under a gate on them", async () => {
    const root = folderWith({ ...today, ...config("{metric: WER, per: speaker, max: 5}") });
    git(root, "init", "-q", "--template=");
    git(root, "add", "-A");
    git(root, "commit", "-qm", "Before");
    const regrouped = testSetFiles(
      "new/test",
      withErrors(10).map((row) => ({ ...row, speaker: "s0" })),
    );
    expect((await run(writeFiles(root, regrouped), { baseline: "git:HEAD" })).reason).toContain(
      "75 utterances under another speaker",
    );
    const rebound = {
      ...today,
      "new/test/easy.scp": today["new/test/hyp.scp"],
      ...config("{metric: WER, per: speaker, max: 5}", entry("WER", "{ref: easy, hyp: hyp}")),
    };
    expect((await run(writeFiles(root, rebound), { baseline: "git:HEAD" })).reason).toContain("inputs.ref");
  });

  it("goes by roles, and not by the names ref and hyp", async () => {
    const module = EXACT_MATCH("higherIsBetter: true")
      .replace('"ref", "text"', '"label", "text"')
      .replace('"hyp", "text"', '"pred", "text", { role: "system" }')
      .replace("{ ref, hyp }", "{ label: ref, pred: hyp }");
    const files = {
      "m.ts": module,
      ...config("{metric: exact, max_regression: 0}", entry("./m.ts#Exact", "{label: ref, pred: hyp}")),
    };
    const judged = async (after) => (await run(pair(withErrors(10), after, files), { baseline: "old" })).reason;
    expect(await judged(withErrors(20))).toContain("fell by 1");
    expect(await judged(edited)).toContain("(1 edited)");
  });

  it("holds a bare metrics.json to min_utterances, and names that key", async () => {
    const files = { "b.json": '{"espnet3.systems.esp2_asr.metrics.wer.WER": {"test": {"WER": 1}}}' };
    expect(cli(pair([], rows(3), { ...files, ...config(MAX) }), ["--baseline", "b.json"]).stdout).toContain(
      "min_utterances",
    );
    const gated = pair([], rows(3), { ...files, ...config("{metric: WER, min_utterances: 4}") });
    expect(await run(gated, { baseline: "b.json", accept: true })).toMatchObject({
      verdict: "failed",
      reason: "WER on test has 3 utterances, below the minimum of 4",
    });
  });
});

describe("merge", () => {
  const shardsIn = async (folders: string[]) => {
    const root = folderWith();
    for (const [at, inferenceDir] of folders.entries()) {
      writeFiles(root, testSetFiles(`${inferenceDir}/test`, rows(4).slice(2 * at, 2 * at + 2)));
      await run(root, { inferenceDir, outputDir: `r${at}`, partial: true });
    }
    return { root, merging: () => merge(["r0", "r1"], { cwd: root, env: {}, shards: 2, outputDir: "all" }) };
  };

  it("refuses a shard whose files changed outside its folder, and needs none that are gone", async () => {
    const { root, merging } = await shardsIn(["s0", "s1"]);
    writeFiles(root, { "s1/test/hyp.scp": "u2 x\nu3 x\n" });
    await expect(merging()).rejects.toThrow("in r1 are not those of s1/test/hyp.scp");
    rmSync(join(root, "s1"), { recursive: true });
    expect((await merging()).results[0].utterances).toBe(4);
  });

  it("takes shards that were measured in one folder in turn", async () => {
    expect((await (await shardsIn(["exp", "exp"])).merging()).results[0].utterances).toBe(4);
  });
});

describe("a score that is too good", () => {
  it.each([symlinkSync, linkSync])("passes no gate when the sides are linked: %o", async (link) => {
    const root = pair([], rows(3), config(MAX));
    rmSync(join(root, "new/test/hyp.scp"));
    link(join(root, "new/test/ref.scp"), join(root, "new/test/hyp.scp"));
    expect(messages(await run(root))).toEqual([expect.stringContaining("the same place")]);
    expect((await run(root, { accept: true })).verdict).toBe("accepted");
  });

  it("is one with no error in 5,000 words, unless the baseline had none either", async () => {
    const verdictOf = async (before, after) =>
      (await run(pair(before, after, config(MAX)), { baseline: "old" })).verdict;
    expect(await verdictOf(withErrors(1, 499), rows(499))).toBe("passed");
    expect(await verdictOf(withErrors(1, 500), rows(500))).toBe("failed");
    expect(await verdictOf(rows(500), rows(500))).toBe("passed");
  });

  it("is one under a model that does not know the pieces, also as a report that is compared later", async () => {
    const metrics = WER_ONLY.replace("WER", `TER, bpemodel: "${ABC_MODEL}"`);
    const root = pair(withErrors(1), withErrors(1), config("{metric: TER, max: 50}", metrics));
    expect(messages(await run(root))).toEqual([expect.stringContaining("unknown to the SentencePiece model")]);
    copyFileSync(join(root, "new/report.json"), join(root, "b.json"));
    expect((await compare("old", "b.json", { cwd: root, env: {} })).reason).toContain("too good");
  });

  it("does not reach a minimum of 100 by rounding", async () => {
    const module = `import { Field, RowMetric } from "speech-measure";
      export class M extends RowMetric {
        static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
        static outputs = [new Field("v", "number", { places: 0 })];
        row({ ref, hyp }) { return { same: Number(ref === hyp), all: 1 }; }
        score({ same, all }) { return { v: (100 * same) / all }; }
      }`;
    const files = { "m.ts": module, ...config("{metric: v, min: 100}", WER_ONLY.replace("WER", "./m.ts#M")) };
    expect((await run(pair([], withErrors(1, 400), files))).reason).toBe(
      "v on test is 99.75, below the minimum of 100",
    );
  });
});
