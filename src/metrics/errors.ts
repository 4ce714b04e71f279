import { InputError, messageOf } from "../support/errors.js";

/** A metric, its binding, a batch or a result breaks the contract. */
export class MetricContractError extends InputError {
  override name = "MetricContractError";

  constructor(
    message: string,
    withoutTranscripts = "A metric refused its input. Its message is hidden with the transcripts.",
  ) {
    super(message, { withoutTranscripts });
  }
}

/** One whose message is known to quote no transcript. */
export const contractError = (message: string): MetricContractError => new MetricContractError(message, message);

/** An error rate over references that hold no tokens. */
export class NoTokensError extends InputError {}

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
