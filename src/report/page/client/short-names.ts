const LONGEST = 20;

/** Cuts long names to their start, to where they begin to differ, or to their end: whichever keeps them all apart. */
export function shortNames(names: string[]): Map<string, string> {
  const spelled = names.map((name) => [...name]);
  const common = spelled[0]?.findIndex((letter, at) => spelled.some((other) => other[at] !== letter)) ?? 0;
  const cut = (letters: string[], wanted: number): string => {
    if (letters.length <= LONGEST + 2) return letters.join("");
    const from = Math.max(0, Math.min(wanted, letters.length - LONGEST));
    return `${from > 0 ? "…" : ""}${letters.slice(from, from + LONGEST).join("")}${from + LONGEST < letters.length ? "…" : ""}`;
  };
  const starts = [common < LONGEST / 2 ? 0 : common - 4, Number.POSITIVE_INFINITY];
  const short = starts
    .map((start) => spelled.map((letters) => cut(letters, start)))
    .find((all) => new Set(all).size === names.length);
  return new Map(names.map((name, index) => [name, short?.[index] ?? name]));
}
