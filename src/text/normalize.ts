const LONG_RUN = 256;
// The half-width voicing signs are letters that decompose into marks. The bound protects the pattern matcher's stack.
const MARKS = /[\p{M}\uff9e\uff9f]{1,4096}/gu;
const MORE_MARKS = new RegExp(MARKS, "uy");

/** `String.normalize`, without the quadratic time that its insertion sort takes over a long run of marks. */
export function normalize(text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD"): string {
  if (text.length < 4 * LONG_RUN) return text.normalize(form);
  const decomposition = form.includes("K") ? "NFKD" : "NFD";
  let ordered = "";
  let copied = 0;
  for (const { 0: marks, index } of text.matchAll(MARKS)) {
    if (marks.length < LONG_RUN || index < copied) continue;
    ordered += text.slice(copied, index);
    MORE_MARKS.lastIndex = index;
    while (MORE_MARKS.test(text)) copied = MORE_MARKS.lastIndex;
    ordered += inCanonicalOrder(text.slice(index, copied), decomposition);
  }
  return (ordered + text.slice(copied)).normalize(form);
}

function inCanonicalOrder(run: string, decomposition: string): string {
  const decomposed = new Map(Array.from(new Set(run), (mark) => [mark, mark.normalize(decomposition)]));
  const ranks = combiningRanks(new Set([...decomposed.values()].join("")));
  let ordered = "";
  let byRank: string[] = [];
  for (const written of run) {
    for (const mark of decomposed.get(written) ?? written) {
      const rank = ranks.get(mark);
      if (rank) {
        byRank[rank] = (byRank[rank] ?? "") + mark;
      } else {
        // A mark of class 0 stays in place, and none moves past it.
        ordered += byRank.join("") + mark;
        byRank = [];
      }
    }
  }
  return ordered + byRank.join("");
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
