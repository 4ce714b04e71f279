import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** Third-party corpora, models and recipes, kept beside the checkout. Tests that need them skip without them. */
export const shared = (...parts: string[]) => join(PROJECT, "..", "shared", ...parts);
export const hasShared = existsSync(shared("corpora"));

export function sharedLines(...parts: string[]): any[] {
  if (!hasShared) return [];
  const lines = readFileSync(shared(...parts), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** A program from the peers' environment (Python with jiwer and OmegaConf, sclite, actionlint), if PEERS names one. */
export function peer(program: string): string | undefined {
  return process.env.PEERS ? join(process.env.PEERS, "bin", program) : undefined;
}
