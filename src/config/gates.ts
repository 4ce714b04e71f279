/** One entry of `gates:`, or one `--max` or `--max_regression` shortcut, under the config's own keys. */
export interface Gate {
  /** An output, or `<name>.<output>`. */
  metric: string;
  /** Globs; unset means every test set. */
  test_sets?: string[];
  max?: number;
  min?: number;
  /** Points, or a share of the baseline such as `2%`. */
  max_regression?: number | `${number}%`;
  confidence?: number;
  noise_limit?: number;
  of?: "insertions" | "deletions" | "substitutions";
  per?: "speaker" | "utterance";
  min_tokens?: number;
}
