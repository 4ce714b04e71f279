import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { hasShared, shared } from "../support/shared.js";

const IDS = Array.from({ length: 60 }, (_, row) => `u${row}`);
const accentOf = (row) => (row < 20 ? "north" : "south");
const lines = (textOf) => IDS.map((id, row) => `${id} ${textOf(row)}\n`).join("");
const REF = "set two alarms for me";
const system = (name, hypOf) => ({
  [`${name}/test/ref.scp`]: lines(() => REF),
  [`${name}/test/hyp.scp`]: lines(hypOf),
});
const METADATA = `clip,accent,seconds\n${IDS.map((id, row) => `${id},${accentOf(row)},${row + 0.5}\n`).join("")}`;

// The new system is better on the whole, and worse in the north.
const project = (more = {}) =>
  folderWith({
    ...system("old", (row) => (row < 20 ? REF : "set two harms for me")),
    ...system("new", (row) => (row < 20 ? "set 2 alarms for me" : REF)),
    "meta.csv": METADATA,
    ...more,
  });
const gated = (gate, more = {}) => project({ "conf/metrics.yaml": `gates: [{metric: WER, ${gate}}]\n`, ...more });
const NEW = ["--inference_dir", "new", "--metrics", "wer"];
const AGAINST_OLD = [...NEW, "--baseline", "old"];
const META = ["--metadata", "meta.csv"];

function reportOf(root, args) {
  const { stdout, stderr, status } = cli(root, [...args, "--json"]);
  expect(status, stderr).toBeLessThan(2);
  return JSON.parse(stdout);
}
const slicesIn = ({ results }, by = "accent") => results[0].slices[by].map(({ name, value }) => [name, value]);
const BY_ACCENT = [
  ["north", 20],
  ["south", 0],
];

function refusal(root, args) {
  const { status, stderr } = cli(root, args);
  expect(status).toBe(2);
  return stderr;
}

describe("causes", () => {
  it("say why a score is what it is, and name the remedy", () => {
    const { stdout } = cli(project(), NEW);
    expect(stdout).toContain(
      "WER on test is 6.67, of which 6.67 is digits against number words (20 utterances, such as u0).",
    );
    expect(stdout).toContain("use the cleaner whisper_en (for English)");
    expect(stdout).toMatch(/errors in 20 of 60 utterances\n {2}Confusions {2}two → 2 \(20\)/);
    expect(stdout).toContain("by utterance");
  });

  it("add up to a change, and lead the comment", () => {
    const root = project();
    const { delta, causes } = reportOf(root, AGAINST_OLD).results[0].baseline;
    expect([causes.numbers.errors, causes.other.errors]).toEqual([20, -40]);
    expect(causes.numbers.points + causes.other.points).toBeCloseTo(delta, 2);
    expect(cli(root, AGAINST_OLD).stdout).toContain("moved by -6.67, of which +6.67 is digits against number words");
    writeFiles(
      root,
      system("old", () => REF),
    );
    expect(cli(root, [...AGAINST_OLD, "--format", "markdown"]).stdout).toContain(
      "moved by +6.67, of which +6.67 is digits against number words",
    );
  });

  it("show no text where transcripts are hidden", () => {
    const root = project();
    const { stdout } = cli(root, [...NEW, "--transcripts", "hide", "--rows", "rows.csv", "--html"]);
    const written = ["rows.csv", "new/report.json", "new/report.html"].map((name) =>
      readFileSync(join(root, name), "utf8"),
    );
    expect(stdout).toContain("digits against number words");
    expect([stdout, ...written].filter((text) => text.includes("alarms"))).toEqual([]);
  });
});

describe("--by", () => {
  const table = IDS.map((id, row) => ({
    id,
    text: REF,
    pred_text: row < 20 ? "set 2 alarms for me" : REF,
    accent: accentOf(row),
  }));
  const jsonl = table.map((row) => `${JSON.stringify(row)}\n`).join("");
  const saved = `\ufeff${METADATA.replace("accent", "Accent").replaceAll(",", ";").replaceAll("\n", "\r\n")}`;

  it.each([
    ["metadata", {}, [...NEW, ...META]],
    ["metadata as a spreadsheet saves it", { "meta.csv": saved }, [...NEW, ...META]],
    ["an utt2NAME", { "new/test/utt2accent": lines(accentOf) }, NEW],
    ["ESPnet's file of a column", { "new/test/dataset/accent.scp": lines(accentOf) }, NEW],
    [
      "a manifest",
      {
        "m.jsonl": jsonl,
        "conf/metrics.yaml": "manifests: {test: m.jsonl}\nmetrics: [{metric: {_target_: WER}, inputs: [ref, hyp]}]\n",
      },
      NEW,
    ],
    ["the table that is scored", { "m.jsonl": jsonl }, ["score", "m.jsonl"]],
    [
      "a file beside those scored",
      { "new/test/utt2accent": lines(accentOf) },
      ["score", "new/test/ref.scp", "new/test/hyp.scp"],
    ],
    ["metadata, in compare", {}, ["compare", "old", "new", ...META]],
    ["an utt2NAME, in compare", { "new/test/utt2accent": lines(accentOf) }, ["compare", "old", "new"]],
  ])("reads %s", (_, files, args) => {
    expect(slicesIn(reportOf(project(files), [...args, "--by", "accent"]))).toEqual(BY_ACCENT);
  });

  it("is carried by shards", () => {
    const half = (name, kept) =>
      Object.fromEntries(
        Object.entries(system(name, (row) => table[row].pred_text)).map(([path, text]) => [
          path,
          `${text.trim().split("\n").filter(kept).join("\n")}\n`,
        ]),
      );
    const root = project({ ...half("a", (_, row) => row % 2), ...half("b", (_, row) => row % 2 === 0) });
    for (const shard of ["a", "b"]) reportOf(root, ["--inference_dir", shard, "--partial", "--by", "accent", ...META]);
    const merged = reportOf(root, ["merge", "a", "b", "--shards", "2", "--output_dir", "all", "--by", "accent"]);
    expect(slicesIn(merged)).toEqual(BY_ACCENT);
  });

  it("takes any spacing in a value for one space", () => {
    const root = project({ "meta.csv": METADATA.replaceAll("north", "far north").replace("far ", "far\u00a0") });
    expect(slicesIn(reportOf(root, [...NEW, ...META, "--by", "accent"]))[0]).toEqual(["far north", 20]);
  });

  it("puts numbers in ranges", () => {
    const names = slicesIn(reportOf(project(), [...NEW, ...META, "--by", "seconds"]), "seconds").map(([name]) => name);
    expect([names.length, names[0], names[4]]).toEqual([5, "under 10", "50 and over"]);
  });

  it.each([
    [["--by", "acent", ...META], {}, 'Did you mean "accent"?'],
    [["--by", "accent"], {}, "no utt2accent"],
    [["--by", "text"], {}, "is what is scored"],
    [META, {}, "neither --by nor a gate's per"],
    [["--by", "accent", ...META], { "meta.csv": METADATA.replace(/u7,.*\n/, "") }, 'no accent for the utterance "u7"'],
    [["--by", "accent", ...META], { "meta.csv": METADATA.replaceAll("\nu", "\nv") }, "none of the utterances' ids"],
    [["--by", "accent", ...META], { "meta.csv": `${METADATA}u7,east,1\n` }, "meta.csv:62"],
    [
      ["--by", "accent", ...META],
      { "meta.csv": METADATA.replace("north", "n".repeat(101)) },
      "meta.csv:2: the accent has over",
    ],
  ])("refuses %j, and writes nothing", (args, files, message) => {
    const root = project(files);
    expect(refusal(root, [...NEW, ...args])).toContain(message);
    expect(existsSync(join(root, "new/metrics.json"))).toBe(false);
  });

  it.skipIf(!hasShared)("ranks the sectors of Earnings-21", () => {
    const [inferenceDir, metadata] = ["rev-kaldi", "metadata.csv"].map((name) => shared("corpora/earnings21", name));
    const args = ["--inference_dir", inferenceDir, "--output_dir", "out", "--metadata", metadata];
    const slices = slicesIn(reportOf(folderWith(), [...args, "--metrics", "wer", "--by", "sector"]), "sector");
    expect([slices[0], slices.at(-1)]).toEqual([
      ["Industrial Goods", 26.59],
      ["Conglomerate", 12.33],
    ]);
  });
});

describe("a gate with per and max_regression", () => {
  it("fails for a slice that got worse while the whole got better", () => {
    expect(reportOf(gated("max_regression: 0.5"), AGAINST_OLD).verdict).toBe("passed");
    expect(reportOf(gated("max_regression: 0.5, per: accent"), [...AGAINST_OLD, ...META])).toMatchObject({
      verdict: "failed",
      reason: expect.stringContaining("WER on test for accent north rose by 20.00 points"),
    });
    expect(reportOf(gated("max_regression: 20, per: accent"), [...AGAINST_OLD, ...META]).verdict).toBe("passed");
  });

  it("corrects its confidence for the number of slices", () => {
    const { checks } = reportOf(gated("max_regression: 0, per: accent, confidence: 0.95"), [...AGAINST_OLD, ...META]);
    expect(checks[0].message).toContain("its 97.5% interval");
  });

  it("cannot be passed by regrouping, by a looser gate, or by a baseline without rows", () => {
    const root = gated("max_regression: 0.5, per: accent", { "one.csv": METADATA.replaceAll("south", "north") });
    reportOf(root, ["--inference_dir", "old", "--metrics", "wer", "--output_dir", "base", ...META]);
    writeFiles(root, { "alone/report.json": readFileSync(join(root, "base/report.json")) });
    const reasonWith = (baseline, ...args) => {
      const { verdict, reason } = reportOf(root, [...NEW, "--baseline", baseline, ...args]);
      expect(verdict).toBe("failed");
      return reason;
    };
    expect(reasonWith("base", "--metadata", "one.csv")).toContain("40 utterances under another accent");
    expect(reasonWith("alone/report.json", ...META)).toContain("cannot be compared by accent");
    writeFiles(root, { "conf/metrics.yaml": "gates: [{metric: WER, max_regression: 0.5}]\n" });
    expect(reasonWith("base")).toContain("looser");
  });

  it("sees slices that were edited since a commit, and takes new ones as they are", () => {
    const root = gated("max_regression: 50, per: accent", { "meta.csv": METADATA.replace("accent", "region") });
    const commit = () => {
      for (const args of [["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@b", "commit", "-m", "a"]])
        execFileSync("git", args, { cwd: root, stdio: "pipe" });
    };
    const judged = (metadata) => {
      writeFiles(root, { "meta.csv": metadata });
      return reportOf(root, [...NEW, ...META, "--baseline", "git:HEAD", "--output_dir", folderWith()]);
    };
    commit();
    expect(judged(METADATA).verdict).toBe("passed");
    commit();
    expect(judged(METADATA.replaceAll("south", "north")).reason).toContain("40 utterances under another accent");
  });

  it("is refused where nothing gives the attribute", () => {
    expect(refusal(gated("max: 50, per: accent"), NEW)).toContain("has no utt2accent");
  });
});

describe("--rows", () => {
  it("has each utterance's cause, attributes and text, and replaces only its own file", () => {
    const root = project();
    const args = ["score", "new/test/ref.scp", "new/test/hyp.scp", "--by", "accent", ...META, "--rows"];
    for (let time = 0; time < 2; time++) expect(cli(root, [...args, "rows.csv"]).stdout).toContain("Wrote rows.csv.");
    const rows = readFileSync(join(root, "rows.csv"), "utf8").trim().split("\n");
    expect(rows).toHaveLength(61);
    expect(rows[1]).toMatch(/^"test","u0",20,.*"numbers","north","set two alarms for me","set 2 alarms for me"$/);
    expect(refusal(root, [...args, "meta.csv"])).toContain("--rows did not write it");
    expect(readFileSync(join(root, "meta.csv"), "utf8")).toBe(METADATA);
  });
});

it("prints the report as JSON under --format json, and refuses two formats", () => {
  const root = project();
  expect(JSON.parse(cli(root, [...NEW, "--format", "json"]).stdout).results[0].value).toBe(6.67);
  expect(refusal(root, [...NEW, "--format", "markdown", "--json"])).toContain(
    "--json does not go with --format markdown",
  );
});
