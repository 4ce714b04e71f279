import { formatCount, plural } from "../../../support/numbers.js";
import { HIDDEN_TEXT } from "../../wording.js";
import type { Tally } from "../data.js";
import { button, type Child, element, isolated, optionOf } from "./dom.js";
import { confusionLabel, errorMark } from "./marks.js";
import { filtersOf, type Selection, select, wordsFor } from "./selection.js";
import type { Subject } from "./subject.js";

// What the list of utterances says about itself.

export const hasText = ({ utterances }: Subject): boolean => utterances.some(({ newSide, texts }) => newSide ?? texts);

export function legend({ text, utterances }: Subject): Child {
  if (!utterances.some(({ newSide }) => newSide)) return undefined;
  const sample = (ref: string[], hyp: string[], meaning: string, standsOut = true): HTMLElement =>
    element("span", "", errorMark(ref, hyp, " ", standsOut), ` ${meaning}`);
  return element(
    "p",
    "legend quiet",
    sample(["reference"], ["hypothesis"], "substituted"),
    sample(["reference"], [], "deleted"),
    sample([], ["hypothesis"], "inserted"),
    text === "both sides" && sample(["no"], ["box"], "wrong in both runs", false),
  );
}

function keptText(subject: Subject, tally: Tally): string {
  const words = wordsFor(subject);
  const [all, ...changed] = filtersOf(subject).map(({ key, keeps }) => {
    const kept = `${formatCount(subject.utterances.filter(keeps).length)} of the ${formatCount(tally[key])}`;
    return tally[key] > 0 && `${kept} ${key === "all" ? "utterances" : "that"} ${words[key]}`;
  });
  const which = changed.some(Boolean) ? `, among them ${changed.filter(Boolean).join(" and ")}` : ", the worst";
  return `This page keeps ${all}${which}. The charts count all of them.`;
}

export function remarks(subject: Subject, tally: Tally): HTMLElement[] {
  const { text, isCompared, sharesAlignments, utterances } = subject;
  const isAligned = utterances.some(({ newSide }) => newSide);
  return [
    utterances.length < tally.all && keptText(subject, tally),
    text === "hidden" && HIDDEN_TEXT,
    text === "missing" && "The run kept no text, so there are only ids and figures.",
    text === "new side" && isCompared && "The baseline came without its text, so only the new side is shown.",
    isAligned && sharesAlignments && "The alignments also show the errors that count for this metric's other outputs.",
  ].flatMap((remark) => (remark ? [element("p", "remark", remark)] : []));
}

/** One of the things that narrow the list, and the change that drops it. */
export interface Condition {
  label(): Child[];
  dropped: Partial<Selection>;
}

/** Those that have no control of their own. */
export const narrowings = ({ unit }: Subject, { slices, pair }: Selection): Condition[] => [
  ...slices.map(([by, slice]) => ({
    label: () => [`${by} `, isolated(slice)],
    dropped: { slices: slices.filter(([other]) => other !== by) },
  })),
  ...(pair ? [{ label: () => [confusionLabel(pair, unit)], dropped: { pair: undefined } }] : []),
];

/** Why nothing is listed, with each single change that would list something. */
export function whyEmpty(
  subject: Subject,
  selection: Selection,
  apply: (changes: Partial<Selection>) => void,
): Child[] {
  const all = wordsFor(subject).all;
  if (subject.utterances.length === 0) return [element("p", "", `There are no utterances ${all}.`)];
  const search = selection.search.trim();
  const filter = optionOf(filtersOf(subject), selection.show);
  const conditions: Condition[] = [
    search ? { label: () => ["“", isolated(search), "”"], dropped: { search: "" } } : [],
    filter.key === "all" ? [] : { label: () => [filter.name.toLowerCase()], dropped: { show: "" } },
    narrowings(subject, selection),
  ].flat();
  const offer = (changes: Partial<Selection>, ...label: Child[]): HTMLElement[] => {
    const { length } = select(subject, { ...selection, ...changes });
    return length > 0 ? [button("link", () => apply(changes), ...label, ` (${formatCount(length)})`)] : [];
  };
  const offers = [
    ...(search ? offer({ search: `*${search}*` }, "Search inside words") : []),
    ...conditions.flatMap(({ label, dropped }) => offer(dropped, "Without ", ...label())),
  ];
  const asked = conditions.flatMap(({ label }, index) => [index > 0 && " + ", ...label()]);
  const listed = subject.utterances.length < (subject.tally?.all ?? 0) ? "that this page keeps" : all;
  const scope = hasText(subject) ? "A search matches whole words." : "This page has no text to search.";
  return [
    element(
      "p",
      "",
      `Nothing among the ${plural(subject.utterances.length, "utterance")} ${listed} matches `,
      asked,
      `. ${search && scope}`,
    ),
    element(
      "div",
      "buttons",
      offers.length > 0 ? offers : offer({ search: "", show: "", slices: [], pair: undefined }, "Show all"),
    ),
  ];
}
