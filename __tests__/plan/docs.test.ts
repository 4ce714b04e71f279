import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { LIMITS } from "../../src/omegaconf/limits.js";
import { metricsJsonSchema } from "../../src/plan/metrics-schema.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { PROJECT } from "../support/shared.js";

const pageOf = (name: string) => readFileSync(join(PROJECT, "docs", name), "utf8");

/** Each command of a page, with the configs shown since the command before it. */
function examplesOf(page: string) {
  const examples: { files: Record<string, string>; args: string[] }[] = [];
  let files = {};
  for (const [, language, body] of pageOf(page).matchAll(/^```(yaml|sh)\n([\s\S]*?)^```/gm)) {
    if (language === "yaml") files[body.slice(2, body.indexOf("\n"))] = body;
    else {
      examples.push({
        files,
        args: body
          .trim()
          .split(/[\s\\]+/)
          .slice(1),
      });
      files = {};
    }
  }
  if (Object.keys(files).length > 0) throw new Error(`${page} ends with a config that no command runs`);
  return examples;
}

// One error in 25 words.
const REF = "word ".repeat(25).trim();
const HYP = REF.replace("word", "bird");

/** Both layouts, where the config says which to read. */
function outputOfInference(folder: string, config: string) {
  const scp = { ref: REF, hyp: HYP, ...(config.includes("metrics:") && { text: HYP, "dataset/text": REF }) };
  return Object.fromEntries(
    Object.entries(scp).map(([stem, text]) => [`${folder}/test-clean/${stem}.scp`, `u1 ${text}\n`]),
  );
}

const FOLDERS = {
  "configuration.md": ["exp/inference", "exp/inference", "results", "exp/conformer/inference", "exp/inference"],
  "espnet3.md": ["exp/training_conformer/inference", "exp/inference", "exp/inference"],
};
const schema = z.fromJSONSchema(metricsJsonSchema() as any);

describe.each(Object.entries(FOLDERS))("%s", (page, folders) => {
  it.each(examplesOf(page).map((example, i) => ({ ...example, i })))("runs example $i", ({ files, args, i }) => {
    const root = folderWith({
      ...files,
      "data/test-clean.jsonl": JSON.stringify({ id: "u1", text: REF, pred_text: HYP }),
    });
    if (folders[i] !== "results") writeFiles(root, outputOfInference(folders[i], files["conf/metrics.yaml"]));
    if (files["conf/inference.yaml"]) {
      writeFiles(join(root, folders[i], "test-other"), { "text.scp": `u1 ${HYP}`, "dataset/text.scp": `u1 ${REF}` });
    }
    expect(cli(root, args)).toMatchObject({ status: 0, stderr: "" });
    const [first] = Object.values<any>(JSON.parse(readFileSync(join(root, folders[i], "metrics.json"), "utf8")));
    expect(first["test-clean"]).toEqual({ WER: 4 });
    for (const text of Object.values(files)) expect(schema.safeParse(parse(text)).error).toBeUndefined();
  });
});

it.each([
  "gates: [{metric: WER, maxx: 5}]",
  "gates: [{metric: WER, max: five}]",
  "metrics: [{metric: {}}]",
  "transcripts: never",
])("gives editors a schema that rejects %s", (text) => {
  expect(schema.safeParse(parse(text)).success).toBe(false);
});

it("states the limits that hold", () => {
  const stated = pageOf("configuration.md").split("## Limits")[1];
  const { bytes, ...counts } = LIMITS;
  expect(stated).toContain(`${bytes >> 20} MiB`);
  for (const limit of Object.values(counts)) expect(stated).toMatch(new RegExp(` ${limit.toLocaleString("en")}\\b`));
});
