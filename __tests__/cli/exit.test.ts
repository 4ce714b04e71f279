import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CLI, node, REPORTS_REST } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { scp } from "../support/scoring.js";

const FILES = { "ref.scp": scp("lights off"), "hyp.scp": scp("lights on") };
const SCORE = [CLI, "score", "ref.scp", "hyp.scp"];

/** Runs the CLI after `code`, which stands for what a metric may do. */
function runAfter(code: string, args: string[]) {
  const root = folderWith({ ...FILES, "before.cjs": REPORTS_REST + code });
  const { status } = node(root, ["--require", "./before.cjs", ...args]);
  return { status, hasRested: existsSync(join(root, "rested")) };
}

// With this flag, about one forced exit in four hangs on Node 24.
it("ends while V8's own threads keep asking for a garbage collection", () => {
  const root = folderWith(FILES);
  for (let run = 0; run < 20; run++) expect(node(root, ["--stress-concurrent-allocation", ...SCORE]).status).toBe(0);
});

it.each([
  ["a pass", SCORE, 0],
  ["a failed gate", [...SCORE, "--max", "WER=1"], 1],
  ["bad input", [CLI, "score", "ref.scp", "none.scp"], 2],
  ["the help", [CLI, "--help"], 0],
])("ends by itself after %s", (_, args, status) => {
  expect(runAfter("process.exit = () => process.abort();", args)).toEqual({ status, hasRested: false });
});

it.each([
  ["a timer is left", "setInterval(() => {}, 1000);", 0],
  ["other code exits", "process.nextTick(() => process.exit(0));", 2],
  ["other code throws", "process.nextTick(() => { throw new Error('late'); });", 2],
])("rests before the exit when %s", (_, code, status) => {
  expect(runAfter(code, SCORE)).toEqual({ status, hasRested: true });
});
