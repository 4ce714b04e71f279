import { DELETION, INSERTION, kindOf, positionOf } from "../../../align/edits.js";
import type { AlignedPair } from "../../../run/stored/report.js";
import { gapOf, type Side, type Utterance, type View } from "../data.js";

/** Tokens in a row that fared alike: all right, or all wrong in the same way. */
export interface Run {
  pair: AlignedPair;
  /** 0 for tokens that are right, else the kind of edit. */
  kind: number;
  /** Whether the other side has the same errors. */
  isShared: boolean;
}

export interface Fault extends Run {
  position: number;
}

/** One side of an utterance, unpacked. */
export interface Reading {
  ref: string[];
  faults: Fault[];
}

/** One side of a stretch of an utterance. */
export interface Stretch extends Reading {
  from: number;
  to: number;
}

export interface Passage {
  old: Stretch | undefined;
  now: Stretch;
}

const PASSAGE_TOKENS: Record<View["unit"], number> = { word: 30, character: 150 };

function faultsOf({ steps }: Side, ref: string[], said: string[]): Fault[] {
  let position = 0;
  let next = 0;
  return steps.map((step) => {
    const kind = kindOf(step);
    position += positionOf(step);
    const pair: AlignedPair = [kind === INSERTION ? null : ref[position], kind === DELETION ? null : said[next++]];
    return { kind, position, pair, isShared: false };
  });
}

/** The new side, then the old one if it is at hand. */
export function readingsOf({ newSide, oldSide }: Utterance, unit: View["unit"]): Reading[] {
  const split = (text: string): string[] => (unit === "character" ? [...text] : text === "" ? [] : text.split(" "));
  const commonRef = split(newSide?.ref ?? "");
  return [newSide, oldSide].flatMap((side) => {
    if (!side) return [];
    const ref = side === newSide || side.ref === undefined ? commonRef : split(side.ref);
    return { ref, faults: faultsOf(side, ref, split(side.said)) };
  });
}

function markShared(now: Reading, old: Reading): void {
  // Where a reference offers alternatives the two sides may take different ones, and positions then say nothing.
  const keyOf = ({ position, pair }: Fault): string => `${now.ref === old.ref ? position : ""}\n${pair.join("\n")}`;
  const unmatched = new Map<string, Fault[]>(old.faults.map((fault) => [keyOf(fault), []]));
  for (const fault of old.faults.toReversed()) unmatched.get(keyOf(fault))?.push(fault);
  for (const fault of now.faults) {
    const twin = unmatched.get(keyOf(fault))?.pop();
    if (twin) twin.isShared = fault.isShared = true;
  }
}

function stretchesOf({ ref, faults }: Reading, starts: number[]): Stretch[] {
  const stretches = starts.map(
    (from, index): Stretch => ({ ref, faults: [], from, to: starts[index + 1] ?? ref.length }),
  );
  let index = 0;
  for (const fault of faults) {
    while (fault.position >= (starts[index + 1] ?? Number.POSITIVE_INFINITY)) index++;
    stretches[index].faults.push(fault);
  }
  return stretches;
}

/** Cuts a long utterance at the same places on both sides, so that they stay level. A short one is one passage. */
export function passagesOf([now, old]: Reading[], unit: View["unit"]): Passage[] {
  if (old) markShared(now, old);
  const size = PASSAGE_TOKENS[unit];
  const starts = [0];
  for (let at = size; now.ref.length > 3 * size && at < now.ref.length - size / 2; at += size) {
    if (unit === "character") at += now.ref.slice(at, at + 20).indexOf(" ") + 1;
    starts.push(at);
  }
  const oldStretches = old && stretchesOf(old, starts);
  return stretchesOf(now, starts).map((stretch, index) => ({ now: stretch, old: oldStretches?.[index] }));
}

export function runsOf({ ref, faults, from, to }: Stretch, unit: View["unit"]): Run[] {
  const gap = gapOf(unit);
  const runs: Run[] = [];
  let at = from;
  const addHits = (until: number): void => {
    const text = ref.slice(at, until).join(gap);
    if (text) runs.push({ pair: [text, text], kind: 0, isShared: true });
  };
  for (const { position, kind, pair, isShared } of faults) {
    addHits(position);
    at = kind === INSERTION ? position : position + 1;
    const last = runs.at(-1);
    const longer = (side: 0 | 1): string | null => pair[side] && `${last?.pair[side]}${gap}${pair[side]}`;
    if (last?.kind === kind && last.isShared === isShared) last.pair = [longer(0), longer(1)];
    else runs.push({ pair, kind, isShared });
  }
  addHits(to);
  return runs;
}

/** The reference and the hypothesis in lower case, for searching. */
export function searchTextOf(stretch: Stretch, unit: View["unit"]): string {
  const runs = runsOf(stretch, unit);
  const side = (index: 0 | 1): string => runs.flatMap(({ pair }) => pair[index] ?? []).join(gapOf(unit));
  return folded(`${side(0)}\n${side(1)}`);
}

export const folded = (text: string): string => text.normalize().toLowerCase();

export const hasPair = ({ faults }: Reading, [ref, hyp]: AlignedPair): boolean =>
  faults.some(({ pair }) => pair[0] === ref && pair[1] === hyp);
