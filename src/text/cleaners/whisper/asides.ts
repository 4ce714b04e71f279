/** Deletes `<tags>`, `[tags]` and `(remarks)`, as both of Whisper's normalisers do. */
export function dropAsides(text: string): string {
  if (!/[<[(]/.test(text)) return text;
  // An unclosed bracket matches to the end and is put back, so that each later one is not scanned again.
  return text.replace(/[<[][^>\]]*[>\]]?/g, dropClosed(">]")).replace(/\([^)]+\)?/g, dropClosed(")"));
}

function dropClosed(closers: string): (span: string) => string {
  return (span) => (closers.includes(span.slice(-1)) ? "" : span);
}
