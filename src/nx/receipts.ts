import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile, namesIn } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { isOptionFlag } from "./options.js";

// An executor cannot see what went into its task's hash. The digest therefore leaves a receipt for it.

/** What the digest gave Nx: a hash of the inputs or, for the reason given, a value that never comes again. */
export type Receipt = { digest: string } | { uncached: string };

/** Names one Nx command, and says what its command line overrides. The digest and the executor both inherit it. */
export const RUN_VARIABLE = "SPEECH_MEASURE_NX_RUN";

const KEPT_MS = 7 * 24 * 3_600_000;

const receiptsOf = (workspace: string): string => join(workspace, ".nx", "workspace-data", "speech-measure");

/** The value of `RUN_VARIABLE` for a command line. */
export function describeRun(argv: readonly string[]): string {
  const words = argv.slice(2);
  const namesConfiguration = (word: string): boolean => /^(-c|--configuration|--prod)\b|^[^-].*:.*:/.test(word);
  return [
    randomUUID(),
    ...(words.some(isOptionFlag) ? ["options"] : []),
    ...(words.some(namesConfiguration) ? ["configuration"] : []),
  ].join("+");
}

export const runOverrides = (env: Host["env"], what: "options" | "configuration"): boolean =>
  env[RUN_VARIABLE]?.split("+").includes(what) ?? false;

function receiptFile(workspace: string, argument: string, env: Host["env"]): string {
  const name = createHash("sha256").update(`${env[RUN_VARIABLE]} ${argument}`).digest("hex").slice(0, 32);
  return join(receiptsOf(workspace), name);
}

export function writeReceipt(workspace: string, argument: string, env: Host["env"], receipt: Receipt): void {
  const path = receiptFile(workspace, argument, env);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(receipt));
}

export function readReceipt(workspace: string, argument: string, env: Host["env"]): Receipt | undefined {
  const path = receiptFile(workspace, argument, env);
  return isFile(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** No executor runs on a cache hit, so old receipts go when a later command starts. */
export function sweepReceipts(workspace: string): void {
  for (const path of namesIn(receiptsOf(workspace)).map((name) => join(receiptsOf(workspace), name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (written !== undefined && Date.now() - written > KEPT_MS) rmSync(path, { force: true });
  }
}
