interface InputErrorOptions extends ErrorOptions {
  /** The message for where transcripts are hidden. Needed whenever the message may quote one. */
  withoutTranscripts?: string;
}

/** Bad input or configuration. The message names the file, the line and the remedy, and is shown without a stack. */
export class InputError extends Error {
  override name = "InputError";
  withoutTranscripts: string;

  constructor(message: string, options: InputErrorOptions = {}) {
    super(message, options);
    this.withoutTranscripts = options.withoutTranscripts ?? message;
  }

  /** Adds what the thrower could not know: where it happened, or the remedy. */
  amend(before: string, after = ""): this {
    this.message = before + this.message + after;
    this.withoutTranscripts = before + this.withoutTranscripts + after;
    return this;
  }
}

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

/** For a `catch` that has an alternative to bad input. A crash goes on. */
export function asInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

export function orInputError<T>(step: () => T): T | InputError {
  try {
    return step();
  } catch (error) {
    return asInputError(error);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
