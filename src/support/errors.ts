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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
