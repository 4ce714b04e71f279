import type { AlignedPair, ChangedUtterance, Explanation } from "../run/stored/report.js";
import { displayWidth } from "../text/display.js";
import { type Canvas, fitted, padding, type Tone } from "./text-layout.js";

/** What the old and the new alignment have at one place in the reference. */
interface ColumnPair {
  before: AlignedPair | undefined;
  after: AlignedPair | undefined;
}

const MARGIN = "    ref  ".length;
const WIDEST_TOKEN = 30;

/** Steps through the reference in both. An insertion on one side only gets a place to itself. */
function columnPairsOf(before: AlignedPair[], after: AlignedPair[]): ColumnPair[] {
  const places: ColumnPair[] = [];
  for (let old = 0, now = 0; old < before.length || now < after.length; ) {
    const insertedBefore = before[old]?.[0] === null;
    const insertedAfter = after[now]?.[0] === null;
    places.push({
      before: insertedBefore || !insertedAfter ? before[old++] : undefined,
      after: insertedAfter || !insertedBefore ? after[now++] : undefined,
    });
  }
  return places;
}

const isError = (pair: AlignedPair | undefined): pair is AlignedPair => pair !== undefined && pair[0] !== pair[1];
const isNewError = ({ before, after }: ColumnPair): boolean => isError(after) && after[1] !== before?.[1];
const markOf = ([ref, hyp]: AlignedPair): string => (ref === null ? "I" : hyp === null ? "D" : "S");

/** A token on its own, where a space would not be seen. */
export const visibleToken = (token: string, columns: number = WIDEST_TOKEN): string =>
  token === " " ? "␣" : fitted(token, columns);

interface Stack {
  /** The reference, the old hypothesis, the new one, and the mark of the new one's error. */
  cells: [Tone | undefined, string][];
  width: number;
  isNew: boolean;
}

function stackOf(place: ColumnPair, room: number): Stack {
  const { before, after } = place;
  const hasError = isError(before) || isError(after);
  const [ref, old, now] = [(after ?? before)?.[0], before?.[1], after?.[1]].map((token) => {
    if (typeof token !== "string") return token;
    const text = hasError || token !== " " ? visibleToken(token, Math.min(room, WIDEST_TOKEN)) : token;
    return hasError && displayWidth(text) === 0 ? `◌${text}` : text;
  });
  const width = Math.max(hasError ? 1 : 0, ...[ref, old, now].map((text) => displayWidth(text ?? "")));
  const cell = (text: string | null | undefined): string => (text === null ? "*".repeat(width) : (text ?? ""));
  const isNew = isNewError(place);
  const tone = isNew ? "red" : "yellow";
  return {
    cells: [
      [hasError ? "bold" : undefined, cell(ref)],
      [isError(before) ? "yellow" : undefined, cell(old)],
      [isError(after) ? tone : undefined, cell(now)],
      [tone, isError(after) ? markOf(after) : ""],
    ],
    width,
    isNew,
  };
}

/** The stretch that fits and has the most new errors, with what room is left shared between its two sides. */
function windowOf(stacks: Stack[], room: number, gap: number): [number, number] {
  const newBefore = [0];
  const offsets = [0];
  for (const [index, { isNew, width }] of stacks.entries()) {
    newBefore.push(newBefore[index] + Number(isNew));
    offsets.push(offsets[index] + width + gap);
  }
  const fits = (from: number, to: number, columns: number): boolean =>
    from >= 0 && to <= stacks.length && offsets[to] - offsets[from] - gap <= columns;
  let [from, to] = [0, 0];
  for (let start = 0, end = 1; end <= stacks.length; end++) {
    // A fifth of the line is kept for context.
    while (start < end - 1 && !(stacks[start].isNew && fits(start, end, 0.8 * room))) start++;
    if (newBefore[end] - newBefore[start] > newBefore[to] - newBefore[from]) [from, to] = [start, end];
  }
  for (let size = -1; size !== to - from; ) {
    size = to - from;
    if (fits(from - 1, to, room)) from--;
    if (fits(from, to + 1, room)) to++;
  }
  return [from, to];
}

/** The reference, the old and the new hypothesis in common columns, cut to the canvas's width. */
export function alignmentLines(
  { before, after, cut = [false, false] }: Pick<ChangedUtterance, "before" | "after" | "cut">,
  unit: Explanation["unit"],
  { columns, paint }: Canvas,
  afterLabel: "new" | "hyp" = "new",
): string[] {
  if (!after) return [];
  const room = Math.max(8, columns - MARGIN - "… ".length - " …".length);
  const gap = unit === "word" ? " " : "";
  const stacks = columnPairsOf(before ?? [], after).map((place) => stackOf(place, room));
  const [from, to] = windowOf(stacks, room, gap.length);
  const opening = cut[0] || from > 0 ? "… " : "";
  const closing = cut[1] || to < stacks.length ? " …" : "";
  return ["ref", "old", afterLabel, ""].flatMap((label, row) => {
    if (label === "old" && !before) return [];
    const text = stacks
      .slice(from, to)
      .map(({ cells, width }) => paint(...cells[row]) + padding(cells[row][1], width))
      .join(gap);
    const line = label ? `${paint("dim", label)}  ${opening}${text}${closing}` : " ".repeat(5 + opening.length) + text;
    return line.trim() ? [`    ${line}`.trimEnd()] : [];
  });
}
