import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { hasShared, shared, sharedLines } from "../support/shared.js";

const at = (path: string) => shared("meetings", path);

/** The flags for a row of answers, or nothing for one that is not offered. */
function flagsOf({ metric, options }): string[] | undefined {
  const { convention, uem, flags, glm, utterance_group, ...settings } = options;
  if (utterance_group) return ["--metrics_config", "groups.yaml"];
  const isOffered = Object.keys(settings).every((name) => ["collar", "skip_overlap"].includes(name));
  if (!isOffered || metric.includes("orc") || flags?.includes("-c")) return undefined;
  if (uem) settings.uem = at(uem);
  if (flags) Object.assign(settings, { optional_words: flags.includes("-D"), fragments: flags.includes("-F") });
  return [
    ...["--metrics", metric],
    ...(convention ? ["--scoring", convention] : []),
    ...(convention === "pyannote" ? ["--missing", "empty"] : []),
    ...Object.entries(settings).flatMap(([name, value]) => ["--set", `${name}=${value}`]),
  ];
}

const GROUPS = { cpwer: "UtteranceGroupCpWER", wer: "UtteranceGroupWER", der: "UtteranceGroupDER" };
const ROWS = sharedLines("meetings", "expected.jsonl")
  .filter(flagsOf)
  .map((row) => ({ ...row, title: `${row.metric} ${row.hyp} ${JSON.stringify(row.options)}` }));

describe.skipIf(!hasShared)("the peers' answers, from the CLI", () => {
  it.for(ROWS)("$title", (row) => {
    const { utterance_group, ...options } = row.options;
    const metric = { _target_: GROUPS[row.metric], ...options };
    // A row with a GLM is scored from the files that the GLM gives.
    const [ref, hyp] = [at(row.filtered_ref ?? row.ref), at(row.filtered_hyp ?? row.hyp)];
    // pyannote was not given the recording that has no reference.
    const isCut = options.convention === "pyannote";
    const cwd = folderWith({
      "groups.yaml": JSON.stringify({ metrics: [{ metric, inputs: ["ref", "hyp"] }] }),
      "cut.rttm": isCut ? readFileSync(hyp, "utf8").replace(/^.* only_in_hyp .*$/gm, "") : "",
    });
    const { stdout, stderr } = cli(cwd, ["score", ref, isCut ? "cut.rttm" : hyp, ...(flagsOf(row) ?? []), "--json"]);
    expect(stdout, stderr).not.toBe("");
    const [{ counts, rate }] = JSON.parse(stdout).results;
    const errors = rate.errors.reduce((sum, kind) => sum + counts[kind], 0);
    if (row.metric === "der") expect(errors / rate.size).toBeCloseTo(row.der, 6);
    else expect([errors, rate.size]).toEqual([row.errors, row.length]);
  });
});
