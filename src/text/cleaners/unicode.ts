/** Python's `\w`, for a pattern with the `u` flag. JavaScript's `\w` and `\b` know only ASCII. */
export const WORD = "[\\p{L}\\p{N}_]";

export const NOT_ASCII = /[^\0-\x7f]/;
