interface InputErrorOptions extends ErrorOptions {
    /** The message for where transcripts are hidden. Needed whenever the message may quote one. */
    withoutTranscripts?: string;
}
/** Bad input or configuration. The message names the file, the line and the remedy, and is shown without a stack. */
export declare class InputError extends Error {
    name: string;
    withoutTranscripts: string;
    constructor(message: string, options?: InputErrorOptions);
    /** Adds what the thrower could not know: where it happened, or the remedy. */
    amend(before: string, after?: string): this;
}
export declare function messageOf(error: unknown): string;
export {};
