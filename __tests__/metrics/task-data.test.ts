import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { removePunctuation, TOKENISERS } from "../../src/metrics/translation/tokenisers.js";
import { collapseSpaces } from "../../src/text/whitespace.js";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { read, reportIn } from "../support/scoring.js";
import { shared, sharedLines } from "../support/shared.js";

const hasTasks = existsSync(shared("tasks"));
const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" });

function measure(task: string, system: string, ...more: string[]) {
  const out = folderWith();
  const args = ["--metrics_config", "metrics.yaml", "--inference_dir", system, "--output_dir", out, ...more];
  return { out, ...cli(shared("tasks", task), args) };
}

describe.skipIf(!hasTasks)("on the data of ESPnet's other tasks", { timeout: 60_000 }, () => {
  const systems = hasTasks
    ? filesIn(shared("tasks"))
        .filter((file) => file.endsWith("expected.json"))
        .map(dirname)
    : [];

  it.for(systems)("writes the metrics.json and the artifacts of %s", (folder) => {
    const [task, system] = folder.split(/[/\\]/);
    const { out, status } = measure(task, system);
    expect(status).toBe(0);
    expect(read(out, "metrics.json")).toBe(read(shared("tasks", folder, "expected.json")));
    const unversioned = (path: string) => read(path).replace(/version:\S+/g, "");
    for (const file of filesIn(shared("tasks", folder)).filter((name) => /[/\\]expected\.(?!rows)/.test(name)))
      expect(unversioned(join(out, file.replace("expected.", "")))).toBe(unversioned(shared("tasks", folder, file)));
  });

  it("cuts text as each tokeniser does", () => {
    const lines = sharedLines("tasks", "synthetic-mt", "tokenizers.jsonl");
    expect(lines.length).toBeGreaterThan(300);
    for (const { text, no_punctuation, ...tokens } of lines) {
      expect(removePunctuation(text)).toBe(no_punctuation);
      for (const name in tokens)
        expect(collapseSpaces(TOKENISERS[name](text)).split(" ").filter(Boolean)).toEqual(tokens[name]);
    }
  });

  it("fails a real fall in BLEU, with the interval of a plain bootstrap", () => {
    const { out, status } = measure(
      "wmt22-en-de",
      "ms-translator",
      "--baseline",
      "wmt-best",
      "--max_regression",
      "BLEU=0.5",
    );
    expect(status).toBe(1);
    const { delta, interval } = reportIn(out).results.find(({ output }) => output === "BLEU").baseline;
    expect([delta, ...interval]).toEqual([
      expect.closeTo(-1.07, 2),
      expect.closeTo(-1.656, 1),
      expect.closeTo(-0.473, 1),
    ]);
  });
});
