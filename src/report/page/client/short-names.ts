const LONGEST = 22;

/** How many parts all the lists start with, short of the whole of any. */
const inCommon = (lists: string[][]): number =>
  lists[0].findIndex((part, at) => lists.some((other) => other[at] !== part || at === other.length - 1));

function withoutCommonEnds(names: string[]): string[] {
  const words = names.map((name) => name.split(/(?<=[\s\p{P}])|(?=[\s\p{P}])/u));
  const start = inCommon(words);
  const end = inCommon(words.map((parts) => parts.slice(start).reverse()));
  return words.map((parts) => `${start ? "…" : ""}${parts.slice(start, parts.length - end).join("")}${end ? "…" : ""}`);
}

/** Long names lose the words that all start and end with, and then their end or their start if they still differ. */
export function shortNames(names: string[]): Map<string, string> {
  const isShort = (name: string): boolean => name.length <= LONGEST;
  const cores = names.length < 2 || names.every(isShort) ? names : withoutCommonEnds(names);
  const cuts = [
    (name: string): string => `${[...name].slice(0, LONGEST - 4).join("")}…`,
    (name: string): string => `…${[...name].slice(4 - LONGEST).join("")}`,
  ];
  const short = cuts
    .map((cut) => cores.map((name) => (isShort(name) ? name : cut(name))))
    .find((all) => new Set(all).size === names.length);
  return new Map(names.map((name, index) => [name, (short ?? cores)[index]]));
}
