import type { AlignedPair } from "../../../run/stored/report.js";
import { confusionWords } from "../../wording.js";
import { gapOf, type View } from "../data.js";
import { type Child, element } from "./dom.js";
import type { Found } from "./passages.js";
import type { Column } from "./readings.js";
import { lineOf } from "./search.js";
import { syllablesOf } from "./syllables.js";

// Text as the page shows it, with its errors and its matches marked.

const INVISIBLE = /((?! )[\p{Default_Ignorable_Code_Point}\p{C}\p{Z}])/u;

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Spaces, lone marks and characters with no shape would not be seen. */
const visible = (text: string, unit: View["unit"]): Child[] =>
  text.split(INVISIBLE).map((part, index) => {
    if (index % 2 === 1) return element("bdi", "code-point", codeOf(part));
    return (unit === "character" ? part.replaceAll(" ", "␣") : part).replace(/^(?=\p{M})/u, "◌");
  });

const kindName = ([ref, hyp]: AlignedPair): string =>
  ref === null ? "insertion" : hyp === null ? "deletion" : "substitution";

export const confusionLabel = (pair: AlignedPair, unit: View["unit"]): HTMLElement =>
  element(
    "span",
    `confusion ${kindName(pair)}`,
    confusionWords(pair, (token) => element("bdi", "", visible(token, unit))),
  );

/** Splits a list wherever the key changes. */
function runsOf<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const runs: T[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (runs.length > 0 && key === last) runs[runs.length - 1].push(item);
    else runs.push([item]);
    last = key;
  }
  return runs;
}

/** A word or a syllable on one side: the least that is marked. */
interface Piece {
  text: string;
  isFound: boolean;
}

const withGaps = (parts: Child[][], gap: string): Child[] =>
  parts.flatMap((part, index) => [index > 0 && gap, ...part]);

function written(pieces: Piece[], gap: string, show: (text: string) => Child[] = (text) => [text]): Child[] {
  const runs = runsOf(pieces, ({ isFound }) => isFound).map((run) => {
    const parts = show(run.map(({ text }) => text).join(gap));
    return run[0].isFound ? [element("mark", "", parts)] : parts;
  });
  return withGaps(runs, gap);
}

/** What the reference has is struck out and what the hypothesis has is underlined, so colour only repeats the kind. */
export function errorMark(ref: Child[], hyp: Child[], gap: string, standsOut: boolean): HTMLElement {
  const kind = kindName([ref.length > 0 ? "" : null, hyp.length > 0 ? "" : null]);
  const parts = [
    ref.length > 0 && element("del", "", ref),
    kind === "substitution" && (gap || "\u200a"),
    hyp.length > 0 && element("ins", "", hyp),
  ];
  return Object.assign(element("span", `error ${kind}${standsOut ? " stands-out" : ""}`, parts), { title: kind });
}

export function alignedText(columns: Column[], unit: View["unit"], found: Found): Child[] {
  const gap = gapOf(unit);
  const cells = (unit === "character" ? syllablesOf(columns) : columns.map((column) => [column])).map((cell) => {
    const [ref, hyp] = [0, 1].map((side): Piece[] => {
      const text = cell.map(({ pair }) => pair[side] ?? "").join("");
      return text ? [{ text, isFound: cell.some((column) => found[side].has(column)) }] : [];
    });
    const isRight = cell.every(({ kind }) => kind === 0);
    return { ref, hyp, isRight, standsOut: cell.some(({ isShared }) => !isShared) };
  });
  const runs = runsOf(cells, ({ ref, hyp, isRight, standsOut }) => isRight || `${ref.length}${hyp.length}${standsOut}`);
  const parts = runs.map((run): Child[] => {
    const [ref, hyp] = [run.flatMap((cell) => cell.ref), run.flatMap((cell) => cell.hyp)];
    if (run[0].isRight) {
      const hits = ref.map(({ text, isFound }, at) => ({ text, isFound: isFound || hyp[at].isFound }));
      return written(hits, gap);
    }
    const [struck, said] = [ref, hyp].map((pieces) => written(pieces, gap, (text) => visible(text, unit)));
    return [errorMark(struck, said, gap, run[0].standsOut)];
  });
  return withGaps(parts, gap);
}

/** A text that is not aligned, or a name. */
export function plainText(text: string, pattern: RegExp | undefined): Child[] {
  if (!pattern) return [text];
  const columns = Array.from(text, (character) => ({ pair: [character, null] as AlignedPair, isFound: false }));
  for (const [first, last] of lineOf(columns, 0, "character").find(pattern)) {
    for (const column of columns.slice(first, last + 1)) column.isFound = true;
  }
  const pieces = syllablesOf(columns).map((cell) => ({
    text: cell.map(({ pair }) => pair[0]).join(""),
    isFound: cell.some(({ isFound }) => isFound),
  }));
  return written(pieces, "");
}
