/** Python's `\w`, for a pattern with the `u` flag. JavaScript's `\w` and `\b` know only ASCII. */
export const WORD = "[\\p{L}\\p{N}_]";

export const NOT_ASCII = /[^\0-\x7f]/;

const LONG_RUN = 256;
// The two half-width voicing signs are letters that decompose into marks.
const LONG_RUN_OF_MARKS = new RegExp(`[\\p{M}\\uff9e\\uff9f]{${LONG_RUN},}`, "gu");

/** `String.normalize`, without the quadratic time that its insertion sort takes over a long run of marks. */
export function normalize(text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD"): string {
  if (text.length < 4 * LONG_RUN) return text.normalize(form);
  const decomposition = form.includes("K") ? "NFKD" : "NFD";
  return text.replace(LONG_RUN_OF_MARKS, (run) => inCanonicalOrder(run, decomposition)).normalize(form);
}

function inCanonicalOrder(run: string, decomposition: string): string {
  const marks = [...run.replace(/./gu, (mark) => mark.normalize(decomposition))];
  const ranks = combiningRanks(new Set(marks));
  // A mark of class 0 has no rank: it stays in place, and none moves past it.
  let barriers = 0;
  return marks
    .map((mark) => ({ mark, group: ranks.has(mark) ? barriers : ++barriers, rank: ranks.get(mark) ?? 0 }))
    .sort((a, b) => a.group - b.group || a.rank - b.rank)
    .map(({ mark }) => mark)
    .join("");
}

const reorders = (marks: string): boolean => marks.normalize("NFD") !== marks;

/** JavaScript does not expose combining classes, but the way it reorders marks shows their order. */
function combiningRanks(marks: Set<string>): Map<string, number> {
  // U+0345 has the highest class and U+0334 the lowest, so only class 0 keeps them apart.
  const movable = [...marks].filter((mark) => reorders(`\u0345${mark}\u0334`));
  const ranks = new Map<string, number>();
  let rank = 1;
  let previous = "";
  for (const mark of movable.join("").normalize("NFD")) {
    if (reorders(mark + previous)) rank++;
    ranks.set(mark, rank);
    previous = mark;
  }
  return ranks;
}
