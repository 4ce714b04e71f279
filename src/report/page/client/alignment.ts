import type { AlignedPair } from "../../../run/stored/report.js";
import { formatCount, plural } from "../../../support/numbers.js";
import { confusionWords } from "../../wording.js";
import { gapOf, type Utterance, type View } from "../data.js";
import { type Child, element, expander, isolated } from "./dom.js";
import { type Passage, passagesOf, readingsOf, runsOf, type Stretch } from "./passages.js";

const FIRST_PASSAGES = 3;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** That of most of the letters: the first word is often a foreign name. */
function directionOf(text: string): "rtl" | "ltr" {
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}

/** Spaces and lone marks would not be seen. */
const visible = (text: string, unit: View["unit"]): string =>
  (unit === "character" ? text.replaceAll(" ", "␣") : text).replace(/^(?=\p{M})/u, "◌");

const kindName = ([ref, hyp]: AlignedPair): string =>
  ref === null ? "insertion" : hyp === null ? "deletion" : "substitution";

export function confusionLabel(pair: AlignedPair, unit: View["unit"]): HTMLElement {
  return element(
    "span",
    `confusion ${kindName(pair)}`,
    confusionWords(pair, (token) => isolated(visible(token, unit))),
  );
}

/** What the reference has is struck out and what the hypothesis has is underlined, so colour only repeats the kind. */
export function errorMark([ref, hyp]: AlignedPair, unit: View["unit"], standsOut: boolean): HTMLElement {
  const kind = kindName([ref, hyp]);
  const parts = [
    ref !== null && element("del", "", visible(ref, unit)),
    kind === "substitution" && (gapOf(unit) || "\u200a"),
    hyp !== null && element("ins", "", visible(hyp, unit)),
  ];
  return Object.assign(element("span", `error ${kind}${standsOut ? " stands-out" : ""}`, parts), { title: kind });
}

function side(label: string, stretch: Stretch, unit: View["unit"]): HTMLElement {
  const runs = runsOf(stretch, unit);
  const parts = runs.flatMap(({ pair, kind, isShared }, index): Child[] => [
    index > 0 && gapOf(unit),
    kind === 0 ? (pair[0] ?? "") : errorMark(pair, unit, !isShared),
  ]);
  return labelled(label, parts, runs.map(({ pair }) => pair[0] ?? pair[1]).join(""));
}

function labelled(label: string, parts: Child[], plain: string): HTMLElement {
  const text = element("p", "speech", parts);
  text.dir = directionOf(plain);
  // The page's own language is English; this text's is unknown.
  text.lang = "";
  return element("div", "side", label && element("span", "side-label", label), text);
}

function passageRow({ old, now }: Passage, { unit }: View, isOneOfMany: boolean): HTMLElement {
  return element(
    "div",
    "passage",
    isOneOfMany && element("span", "place quiet", `from token ${formatCount(now.from + 1)}`),
    old && side("Old", old, unit),
    side(old ? "New" : "", now, unit),
  );
}

const newFaultsIn = ({ now }: Passage): number => now.faults.filter(({ isShared }) => !isShared).length;

/** Old beside new. Of a long utterance it shows the worst passages that are wanted, and the whole on request. */
export function alignments(utterance: Utterance, view: View, isWanted: (passage: Passage) => boolean): Child[] {
  const readings = readingsOf(utterance, view.unit);
  if (readings.length === 0) return [];
  const passages = passagesOf(readings, view.unit);
  const rowsOf = (shown: Passage[]): HTMLElement[] => shown.map((each) => passageRow(each, view, passages.length > 1));
  if (passages.length <= FIRST_PASSAGES) return rowsOf(passages);
  const wanted = passages.filter(isWanted);
  const worst = (wanted.length > 0 ? wanted : [...passages])
    .sort((a, b) => newFaultsIn(b) - newFaultsIn(a))
    .slice(0, FIRST_PASSAGES)
    .sort((a, b) => a.now.from - b.now.from);
  return expander(`Show all ${plural(passages.length, "passage")}`, (isWhole) => rowsOf(isWhole ? passages : worst));
}

/** The reference, then old beside new, for a metric that does not align. */
export function plainTexts({ texts }: Utterance): Child[] {
  const row = (...sides: [string, string | undefined][]): Child => {
    const shown = sides.flatMap(([label, text]) => (text === undefined ? [] : labelled(label, [text], text)));
    return shown.length > 0 && element("div", "passage", shown);
  };
  return texts
    ? [row(["Ref", texts.ref]), row(["Old", texts.old], [texts.old === undefined ? "Hyp" : "New", texts.new])]
    : [];
}
