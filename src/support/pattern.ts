/**
 * A pattern with Unicode properties, made on first use. As a literal, its sets of characters would be built whenever
 * its file is parsed, which slows the start of every run.
 */
export function unicodePattern(source: string, flags = ""): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(source, `u${flags}`);
    return pattern;
  };
}
