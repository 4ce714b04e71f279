import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT, SCRATCH } from "./data.js";

export interface Timing {
  seconds: number;
  megabytes: number;
  stdout: string;
}

export const ROUNDS = 7;
/** A command is not run again once it has taken this many seconds. */
const PATIENCE = 12;

if (!process.env.PEERS) throw new Error("Set PEERS to the peers' environment; docs/performance.md has the command.");
export const PEERS = [join(process.env.PEERS, "bin", "python"), join(PROJECT, "bench", "peers.py")];

/** The environment is bare, since variables such as NODE_EXTRA_CA_CERTS slow Node's start. */
export function time(command: string[], env: Record<string, string | undefined> = {}, cwd: string = SCRATCH): Timing {
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, encoding: "utf8", maxBuffer: 1 << 26 } as const;
  const { status, stdout, stderr } = spawnSync(PEERS[0], [PEERS[1], "time", ...command], options);
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  const [seconds, kibibytes] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds, megabytes: (1024 * kibibytes) / 1e6, stdout };
}

export const median = (runs: Timing[]): number =>
  runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[runs.length >> 1];
export const peak = (runs: Timing[]): string => `${Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`;
export const hasTime = (runs: Timing[], patience: number = PATIENCE): boolean =>
  runs.reduce((sum, { seconds }) => sum + seconds, 0) < patience;

export const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

/** The first column is text, and the others are figures. */
export function printHead(cells: string[]): void {
  console.log();
  printRow(cells);
  console.log(`|---|${"--:|".repeat(cells.length - 1)}`);
}
