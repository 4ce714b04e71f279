import { DELETION, INSERTION, kindOf, positionOf } from "../../../align/edits.js";
import type { AlignedPair } from "../../../run/stored/report.js";
import type { Side, Utterance, View } from "../data.js";

/** One step of an alignment. */
export interface Column {
  pair: AlignedPair;
  /** 0 for a token that is right, else the kind of edit. */
  kind: number;
  /** The reference token that it has or, for an insertion, comes before. */
  position: number;
  /** Whether the other run is wrong here too. */
  isShared: boolean;
}

/** One run's side of an utterance, unpacked. */
export interface Reading {
  ref: string[];
  faults: Column[];
}

function faultsOf({ steps }: Side, ref: string[], said: string[]): Column[] {
  let position = 0;
  let next = 0;
  return steps.map((step) => {
    const kind = kindOf(step);
    position += positionOf(step);
    const pair: AlignedPair = [kind === INSERTION ? null : ref[position], kind === DELETION ? null : said[next++]];
    return { pair, kind, position, isShared: false };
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

/** The errors, with the hits between them. */
export function columnsOf({ ref, faults }: Reading): Column[] {
  const columns: Column[] = [];
  let at = 0;
  const addHits = (until: number): void => {
    for (; at < until; at++) columns.push({ pair: [ref[at], ref[at]], kind: 0, position: at, isShared: true });
  };
  for (const fault of faults) {
    addHits(fault.position);
    columns.push(fault);
    if (fault.kind !== INSERTION) at++;
  }
  addHits(ref.length);
  return columns;
}

function pairOff(now: Reading, old: Reading, keyOf: (fault: Column) => string): void {
  const unmatched = new Map<string, Column[]>(old.faults.map((fault) => [keyOf(fault), []]));
  for (const fault of old.faults.toReversed()) if (!fault.isShared) unmatched.get(keyOf(fault))?.push(fault);
  for (const fault of now.faults) {
    const twin = fault.isShared ? undefined : unmatched.get(keyOf(fault))?.pop();
    if (twin) twin.isShared = fault.isShared = true;
  }
}

/** Pairs off the errors of a token that both runs got wrong, in whatever way, and insertions at the same place. */
export function markShared(now: Reading, old: Reading): void {
  // Where a reference offers alternatives the two sides may take different ones, and positions then say nothing.
  if (now.ref !== old.ref) {
    pairOff(now, old, ({ pair: [ref, hyp] }) => ref ?? `\n${hyp}`);
    return;
  }
  const wrong = new Set(
    [...now.faults, ...old.faults].flatMap((each) => (each.kind === INSERTION ? [] : each.position)),
  );
  // Among wrong tokens an insertion could as well stand anywhere, so its place is where they start.
  const places = new Int32Array(now.ref.length + 1);
  for (let at = 1; at < places.length; at++) places[at] = wrong.has(at - 1) ? places[at - 1] : at;
  const placeOf = ({ kind, position }: Column): string => (kind === INSERTION ? `+${places[position]}` : `${position}`);
  pairOff(now, old, (fault) => `${placeOf(fault)}\n${fault.pair[1]}`);
  pairOff(now, old, placeOf);
}

export const isPair = ({ pair, kind }: Column, [ref, hyp]: AlignedPair): boolean =>
  kind !== 0 && pair[0] === ref && pair[1] === hyp;
