/** What the rows of a metric with these inputs are called. */
export const rowNoun = (inputs: readonly { kind: string }[] = []): string =>
  inputs.some(({ kind }) => kind === "segments") ? "session" : "utterance";
