import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { CpWER } from "../../src/index.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { boxes, inBrowsers, PHONE, texts } from "../report/browsers.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { jsonIn } from "./support.js";

const REF = "m1 1 Ann 0 2 shall we start\nm1 1 Bob 2 3 yes please\n";
const HYP = "m1 1 spk2 0.1 2 shall we start\nm1 1 spk1 2 3 yes peas\n";
const MERGED = HYP.replace("spk1", "spk2");
const CTM = "m1 1 0 1 shall\nm1 1 1 0.5 we\nm1 1 1.5 0.4 start\nm1 1 2 0.5 yes\n";
const turn = (id: string, length = 2) => `SPEAKER ${id} 1 0 ${length} <NA> <NA> A <NA> <NA>\n`;
const seglst = (words: string) =>
  JSON.stringify([{ session_id: "m1", speaker: "x", start_time: 0, end_time: 3, words }]);
const FILES = {
  "ref.stm": REF,
  "two.stm": REF + REF.replaceAll("m1", "m2"),
  "hyp.stm": HYP,
  "merged.stm": MERGED,
  "HYP.STM.gz": gzipSync(HYP),
  "hyp.out": CTM,
  "hyp.ctm": CTM,
  "none.ctm": "",
  "hyp.json": seglst("shall we start yes"),
  "hyp.json.gz": gzipSync(seglst("shall we")),
  "hyp.scp": "m1 shall we\n",
  "ref.rttm": turn("m1") + turn("m2"),
  "hyp.rttm": turn("m1", 1) + turn("m3"),
};

const run = (cwd: string, line: string) => cli(cwd, line.split(" "));
const score = (line: string) => run(folderWith(FILES), `score ${line}`);
const valuesIn = ({ stdout, stderr }) =>
  stdout ? Object.fromEntries(JSON.parse(stdout).results.map(({ label, value }) => [label, value])) : stderr;

describe("score", () => {
  it.for([
    ["ref.stm hyp.stm --metrics cpwer,tcpwer,der", { cpWER: 20, tcpWER: 20, DER: 3.33 }],
    ["ref.stm HYP.STM.gz", { WER: 20 }],
    ["ref.stm hyp.ctm --set fragments=true --scoring sclite", { WER: 20 }],
    ["ref.stm hyp.out --input_format stm,ctm", { WER: 20 }],
    ["ref.stm hyp.json", { WER: 20 }],
    ["ref.stm hyp.json.gz", { WER: 60 }],
    ["ref.stm none.ctm", { WER: 100 }],
    ["two.stm hyp.ctm", { WER: 60 }],
    ["two.stm hyp.stm --metrics cpwer --missing empty", { cpWER: 60 }],
    ["two.stm hyp.ctm --missing skip", { WER: 20 }],
    ["ref.rttm hyp.rttm --scoring md-eval", { DER: 75 }],
  ] as const)("%s", ([line, values]) => expect(valuesIn(score(`${line} --json`))).toEqual(values));

  it.for([
    ["ref.stm hyp.stm --metrics orc-wer", "ORC-WER and its variants are not offered"],
    ["ref.stm hyp.ctm --set glm=a.glm", "GLM files are not read"],
    ["ref.stm hyp.ctm --metrics cer", "character mode"],
    ["ref.stm hyp.stm --metrics bleu", "cannot score STM files"],
    ["ref.stm hyp.scp", "ref.stm is time-marked"],
    ["two.stm hyp.stm --metrics cpwer", "--missing empty"],
    ["two.stm hyp.ctm --missing fail", "is missing from hyp.ctm"],
    ["ref.rttm hyp.rttm --missing empty", "is missing from ref.rttm"],
    ["ref.rttm hyp.rttm --scoring md-eval --missing fail", "is missing from hyp.rttm"],
  ])("refuses %s", ([line, message]) => {
    expect(score(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  it("counts the sessions that one side lacks", () => {
    const { stdout, stderr } = score("ref.rttm hyp.rttm --scoring md-eval");
    expect(stderr).toContain("1 session with no hypothesis is scored as empty.");
    expect(stderr).toContain("1 session with no reference is not scored.");
    expect(stdout).toMatch(/Sessions .* Missed +False alarm +Confusion/);
  });

  it("says what the collar means", () => {
    expect(score("ref.rttm ref.rttm --set collar=0.25").stdout).toContain("DER: The collar is 0.25 s on each side");
  });

  it("shows the pairing and the errors of wrong speakers", () => {
    const { stdout } = score("ref.stm merged.stm --metrics cpwer --transcripts show");
    expect(stdout).toContain("75% of the errors (3) are due to wrong speakers");
    expect(stdout).toContain("Ann → spk2, Bob → (none)");
  });

  it("shows how they changed, unless text is hidden", () => {
    const line = "ref.stm merged.stm --metrics cpwer --baseline hyp.stm --transcripts";
    const comment = renderMarkdown(JSON.parse(score(`${line} show --json`).stdout), { limit: 60_000 });
    for (const text of [score(`${line} show`).stdout, comment]) {
      expect(text).toContain("due to wrong speakers +3");
      expect(text).toContain("old  Ann → spk2, Bob → spk1");
    }
    expect(score(`${line} hide --html`).stdout).not.toContain("Ann");
  });

  it("pairs 50 speakers", () => {
    const side = (shift: number) =>
      Array.from({ length: 50 }, (_, at) => `m 1 s${(at + shift) % 50} ${at} ${at + 1} w${at || shift} x\n`).join("");
    const cwd = folderWith({ "ref.stm": side(0), "hyp.stm": side(7) });
    expect(valuesIn(run(cwd, "score ref.stm hyp.stm --metrics cpwer,tcpwer,der --json"))).toEqual({
      cpWER: 1,
      tcpWER: 1,
      DER: 0,
    });
  });

  it("takes a file of rules as a cleaner", () => {
    const cwd = folderWith({ ...FILES, "rules.yaml": "replace: {peas: please}\n" });
    expect(valuesIn(run(cwd, "score ref.stm hyp.stm --metrics cpwer --clean_types rules.yaml --json"))).toEqual({
      cpWER: 0,
    });
  });
});

function commit(cwd: string) {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Base");
}

describe("a recipe", () => {
  const CONFIG = `inference_dir: exp
metrics:
  - {metric: {_target_: cpWER}, inputs: {ref: ref.stm, hyp: hyp.stm.gz}}
  - {metric: {_target_: WER, fragments: true}, inputs: {ref: ref.stm, hyp: hyp.ctm}}
gates: [{metric: cpWER, max_regression: 1}, {metric: WER, max: 30}]
`;
  const testSet = (folder: string, hyp: string, id = "m1") => ({
    [`${folder}/ref.stm`]: REF.replaceAll("m1", id),
    [`${folder}/hyp.stm.gz`]: gzipSync(hyp.replaceAll("m1", id)),
    [`${folder}/hyp.ctm`]: CTM.replaceAll("m1", id),
  });

  it("is gated against a commit, whose test sets it must keep", () => {
    const cwd = folderWith({ "conf/metrics.yaml": CONFIG, ...testSet("exp/a", HYP), ...testSet("exp/b", HYP) });
    commit(cwd);
    expect(run(cwd, "--baseline git:HEAD")).toMatchObject({ status: 0 });
    expect(jsonIn(cwd, "exp", "metrics.json")["espnet3.systems.esp2_asr.metrics.wer.WER"].a).toEqual({ WER: 20 });
    execFileSync("git", ["mv", "exp/b", "exp/c"], { cwd });
    expect(run(cwd, "--baseline git:HEAD").status).toBe(1);
    execFileSync("git", ["mv", "exp/c", "exp/b"], { cwd });
    writeFiles(cwd, testSet("exp/a", MERGED));
    expect(run(cwd, "--baseline git:HEAD")).toMatchObject({ status: 1, stdout: expect.stringContaining("+60.00") });
  });

  it("merges, compares and tabulates shards, and refuses a stale one", () => {
    const cwd = folderWith({ "conf/metrics.yaml": CONFIG, ...testSet("s1/a", HYP), ...testSet("s2/a", MERGED, "m2") });
    for (const shard of ["s1", "s2"])
      expect(run(cwd, `--inference_dir ${shard} --partial`)).toMatchObject({ status: 0 });
    const merge = (into: string) => run(cwd, `merge s1 s2 --shards 2 --output_dir ${into} --json`);
    expect(valuesIn(merge("one"))).toEqual({ cpWER: 50, WER: 20 });
    merge("two");
    expect(run(cwd, "compare one two")).toMatchObject({ status: 0 });
    expect(run(cwd, "table one two")).toMatchObject({ status: 0, stdout: expect.stringContaining("50.00") });
    writeFiles(cwd, testSet("s2/a", HYP, "m2"));
    expect(merge("three").status).toBe(2);
  });
});

it("merges shards that lack sessions on either side, by md-eval's rules", () => {
  const cwd = folderWith({
    "conf/metrics.yaml":
      "metrics: [{metric: {_target_: DER, scoring: md-eval}, inputs: {ref: ref.rttm, hyp: hyp.rttm}}]\n",
    "s1/a/ref.rttm": FILES["ref.rttm"],
    "s1/a/hyp.rttm": FILES["hyp.rttm"],
    "s2/a/ref.rttm": turn("m4", 4),
    "s2/a/hyp.rttm": "",
  });
  for (const shard of ["s1", "s2"]) run(cwd, `--inference_dir ${shard} --partial`);
  const merged = run(cwd, "merge s1 s2 --shards 2 --output_dir all --json");
  expect(valuesIn(merged)).toEqual({ DER: 87.5 });
  expect(merged.stderr).toContain("2 sessions with no hypothesis");
  writeFiles(cwd, { "s1/a/hyp.rttm": turn("m1", 1) + turn("m2") });
  expect(run(cwd, "merge s1 s2 --shards 2 --output_dir all").stderr).toContain("not those of its a/hyp.rttm");
});

it("gates given files against a commit", () => {
  const cwd = folderWith(FILES);
  commit(cwd);
  const line = "score ref.stm hyp.ctm --set fragments=true --baseline git:HEAD --max_regression WER=1";
  expect(run(cwd, line)).toMatchObject({ status: 0 });
  writeFiles(cwd, { "hyp.ctm": CTM.replace("yes", "no") });
  expect(run(cwd, line).status).toBe(1);
});

it("reads the files in the library's call", async () => {
  const cwd = folderWith(FILES);
  expect(await new CpWER().call({ ref: join(cwd, "ref.stm"), hyp: join(cwd, "hyp.stm") }, "test")).toEqual({
    cpWER: 20,
  });
});

function pageWith(transcripts: string) {
  const cwd = folderWith(FILES);
  run(
    cwd,
    `score ref.stm merged.stm --metrics cpwer --baseline hyp.stm --html --output_dir out --transcripts ${transcripts}`,
  );
  return join(cwd, "out", "report.html");
}

it("keeps speakers off a page whose text is hidden", () => {
  expect(readFileSync(pageWith("show"), "utf8")).toContain("spk2");
  expect(readFileSync(pageWith("hide"), "utf8")).not.toContain("spk2");
});

inBrowsers("the timeline", (open) => {
  it("puts paired speakers together, with each turn at its time", async () => {
    const page = await open(pageWith("show"), PHONE);
    expect(await texts(page, ".lane-name")).toEqual(["Ref Ann", "Old spk2", "New spk2", "Ref Bob", "Old spk1"]);
    const [[lane], [ann, , , bob]] = [await boxes(page, ".lane svg"), await boxes(page, ".lane path")];
    expect(ann.width / lane.width).toBeCloseTo(2 / 3, 1);
    expect((bob.left - lane.left) / lane.width).toBeCloseTo(2 / 3, 1);
    expect(lane.right).toBeLessThanOrEqual(PHONE.width);
  });
});
