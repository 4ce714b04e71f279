import { InputError, MetricContractError, messageOf } from "../support/errors.js";

/** A contract error whose message is known to quote no transcript. */
export const contractError = (message: string): MetricContractError => new MetricContractError(message, message);

/** The rows give a score no value, as references with no tokens do. That is no fault in one shard of a test set. */
export class NoValueError extends InputError {}

/** A fault in one row of a batch. The runner adds the file and the line. */
export class RowError extends InputError {
  constructor(
    readonly input: string,
    readonly row: number,
    readonly reason: string,
  ) {
    super(`Row ${row + 1} of ${input}: ${reason}`);
  }
}

/** Turns whatever a metric's own code threw into a message that names the metric and the place. */
export function blame(name: string, step: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const frames =
    error instanceof Error ? (error.stack ?? "").split("\n").filter((line) => !line.includes("node:")) : [];
  const frame = /^ {4}at (?:[^(\n]*\()?(?:file:\/\/)?(.+:\d+):\d+\)?$/m.exec(frames.join("\n"));
  return new InputError(`${name} failed in ${step}${frame ? ` at ${frame[1]}` : ""}: ${messageOf(error)}`, {
    cause: error,
    withoutTranscripts: `${name} failed in ${step}. Its message is hidden with the transcripts; run it on your own machine to see it.`,
  });
}
