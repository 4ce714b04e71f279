// Times the Action's step against the tests' stand-in for GitHub, which needs vitest around it.
// Usage: ACTION_NODE=<Node 24> npx vitest run --config bench/vitest.config.ts
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { configWith, Project } from "../__tests__/action/support/project.js";
import { folderWith } from "../__tests__/support/files.js";
import { SHARED } from "./data.js";

const ROUNDS = 7;

function inputsFor(system: string): Record<string, string> {
  const folder = folderWith();
  cpSync(join(SHARED, "corpora", "librispeech", system), folder, { recursive: true });
  return { "inference-dir": folder, "output-dir": "out" };
}

it.each(["hidden", "shown"])("LibriSpeech on a pull request, transcripts %s", async (transcripts) => {
  const project = await Project.start();
  project.isPrivate = transcripts === "shown";
  await project.push(configWith("{metric: WER, max_regression: 0.5}")).step({ inputs: inputsFor("b2-nnlm") });
  const pull = project.pull();
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { outputs, seconds } = await pull.push().step({ inputs: inputsFor("b1-rnnt") });
    expect([outputs.verdict, outputs["artifact-name"], pull.comments.length]).toEqual(["failed", "speech-measure", 1]);
    times.push(seconds);
  }
  console.log(`Transcripts ${transcripts}: ${times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)} s`);
});
