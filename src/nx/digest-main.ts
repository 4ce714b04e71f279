import { randomUUID } from "node:crypto";
import { digestTask } from "./digest.js";
import { decodeArgument } from "./digest-command.js";
import { taskOf } from "./options.js";
import { type Receipt, runOverrides, writeReceipt } from "./receipts.js";

// The runtime input of each target. Nx runs it at the workspace's root, and hashes what it prints.

async function receiptFor(workspace: string, argument: string): Promise<Receipt> {
  const { projectRoot, options, hasConfigurations, outputs } = decodeArgument(argument);
  if (runOverrides(process.env, "options")) return { uncached: "Options were given on the command line." };
  if (hasConfigurations && runOverrides(process.env, "configuration"))
    return { uncached: "A configuration was named." };
  return digestTask(taskOf(workspace, projectRoot, options, process.env), outputs);
}

async function main(workspace: string, argument: string): Promise<void> {
  // The executor meets the same error, and explains it.
  const receipt = await receiptFor(workspace, argument).catch(() => ({ uncached: "The inputs could not be hashed." }));
  writeReceipt(workspace, argument, process.env, receipt);
  process.stdout.write(`${"digest" in receipt ? receipt.digest : `uncached ${randomUUID()}`}\n`);
}

void main(process.cwd(), process.argv[2]);
