import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../support/files.js";
import { PROJECT } from "../support/shared.js";
import { installOffline, Workspace } from "./workspace.js";

it("infers, measures and caches the example workspace, and is not stale after a worse inference", () => {
  const workspace = new Workspace(join(folderWith(), "my recipes"));
  cpSync(join(PROJECT, "examples", "nx-workspace"), workspace.root, { recursive: true });
  installOffline(workspace.root);
  const [assistant, dictation] = ["recipes/assistant/exp/inference", "recipes/dictation/exp/inference"];

  const first = workspace.measureAll();
  expect(first.results, first.output).toEqual({ assistant: "miss", dictation: "miss" });
  expect(workspace.scores(assistant).test.WER).toBe(4);
  const scores = { letters: { WER: 4.55, accuracy: 67 }, notes: { WER: 5.56, accuracy: 67 } };
  expect(workspace.scores(dictation)).toEqual(scores);
  const alignment = workspace.read(`${dictation}/notes/wer_alignment`);

  workspace.remove("recipes/dictation/exp");
  workspace.write({ "recipes/assistant/conf/model.json": '{ "thyme": "time", "timer": "time" }' });
  const second = workspace.measureAll();
  expect(second.results, second.output).toEqual({ assistant: "failed", dictation: "hit" });
  expect(second.status).toBe(1);
  expect(workspace.scores(assistant).test.WER).toBe(8);
  expect(workspace.scores(dictation)).toEqual(scores);
  expect(workspace.read(`${dictation}/notes/wer_alignment`)).toBe(alignment);
});
