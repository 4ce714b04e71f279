/** Far above any real recipe, and low enough that a refusal is quick. */
export const LIMITS = {
  /** Of a config with all its includes, and of a file that `load_line` reads. */
  bytes: 1 << 20,
  nesting: 64,
  /** Values in a file, once its aliases are expanded. */
  values: 100_000,
  /** The words, signs and runs of spaces in a file. */
  lexemes: 400_000,
  includeDepth: 16,
  includes: 200,
  /** Steps that wait on one another: an interpolation, and each one nested in it. */
  chain: 256,
  /** Characters that interpolation yields in all; a value counts as 16. */
  expansion: 1 << 22,
} as const;
