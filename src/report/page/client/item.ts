import { sumOf } from "../../../support/arrays.js";
import { formatCount, plural } from "../../../support/numbers.js";
import { errorAmount, errorKindsOf, signedCount } from "../../figures.js";
import type { Utterance } from "../data.js";
import { passageRow, plainTexts } from "./alignment.js";
import { button, type Child, change, element, expander, keyed } from "./dom.js";
import { plainText } from "./marks.js";
import { type Passage, passagesOf, type Sought } from "./passages.js";
import { readingsOf } from "./readings.js";
import type { Subject } from "./subject.js";
import { timeline } from "./timeline.js";

const WORST_PASSAGES = 3;
const FIRST_MATCHES = 10;

/** How much of a long utterance is shown, if more than at first. */
export type Opened = "whole" | "matches" | undefined;

export interface Showing extends Sought {
  subject: Subject;
  /** The key of the list's order. */
  order: string;
  open(id: string, opened: Opened): void;
}

/** Its errors, or for a metric that has none, its own score. */
function figuresText({ now, before, loss, rise }: Utterance, { result }: Subject): string {
  const { rate } = result;
  if (!rate) return (before ? [before, now] : [now]).map(({ value }) => value ?? "–").join(" → ");
  const amount = errorAmount(result, loss);
  const kinds = errorKindsOf([result]).flatMap(({ heading }, kind) =>
    now.errors?.[kind] && rate.errors.length > 1 ? `${formatCount(now.errors[kind])} ${heading.toLowerCase()}` : [],
  );
  const parts = kinds.length > 0 ? ` (${kinds.join(", ")})` : "";
  return `${before ? `${formatCount(loss - rise)} → ` : ""}${amount}${parts} in ${plural(now.size ?? 0, rate.unit)}`;
}

function changeMark({ rise }: Utterance, { result, higherIsBetter }: Subject): HTMLElement {
  if (result.rate) return change(signedCount(rise), rise);
  if (higherIsBetter === undefined) return change(rise > 0 ? "higher" : rise < 0 ? "lower" : "same", rise, 0);
  return change(rise > 0 ? "worse" : rise < 0 ? "better" : "same", higherIsBetter ? -rise : rise, rise);
}

/** The passages that do most to give an utterance its place in the list, and what to call them. */
function leading(passages: Passage[], order: string): { first: Passage[]; caption: string } {
  const added = ({ now, old }: Passage): number => now.errors - (old?.errors ?? 0);
  const byErrors = !passages[0].old || order === "worst" || order === "rate";
  const [amountOf, words]: [(passage: Passage) => number, string] = byErrors
    ? [({ now }) => now.errors, "most errors"]
    : order === "better"
      ? [(passage) => -added(passage), "most errors removed"]
      : [added, "most errors added"];
  const ranked = passages.toSorted((a, b) => amountOf(b) - amountOf(a) || b.now.errors - a.now.errors);
  return { first: ranked.slice(0, WORST_PASSAGES), caption: `The ${WORST_PASSAGES} passages with the ${words}` };
}

function matchesText(matching: Passage[]): string {
  const count = sumOf(matching.map(({ matches, confusions }) => matches + confusions));
  return `${formatCount(count)} ${count === 1 ? "match" : "matches"} in ${plural(matching.length, "passage")}`;
}

/** Of a long utterance it shows the passages that match, or else the worst, and more on request. */
function alignments(utterance: Utterance, opened: Opened, showing: Showing): Child[] {
  const { subject, order, open } = showing;
  const { id } = utterance;
  const readings = readingsOf(utterance, subject.unit);
  if (readings.length === 0) return [];
  const { passages, found } = passagesOf(readings, subject.unit, showing);
  const rowsOf = (shown: Passage[]): Child[] =>
    shown.map((each) => passageRow(each, subject.unit, found, passages.length > 1));
  if (passages.length <= WORST_PASSAGES) return rowsOf(passages);

  const matching = passages.filter(({ matches, confusions }) => matches + confusions > 0);
  const { first, caption } =
    matching.length > 0
      ? { first: matching.slice(0, FIRST_MATCHES), caption: matchesText(matching) }
      : leading(passages, order);
  const heading = (text: string): HTMLElement => element("p", "caption", text);
  const key = `passages of ${id}`;
  if (opened) {
    const close = Object.assign(
      keyed(
        key,
        button("close", () => open(id, undefined), "Close ", element("bdi", "", id)),
      ),
      { ariaExpanded: "true" },
    );
    const isWhole = opened === "whole" || matching.length === 0;
    return [matching.length > 0 && heading(caption), ...rowsOf(isWhole ? passages : matching), close];
  }
  const rest = `Show all ${formatCount(matching.length)} that match`;
  const buttons = [
    matching.length > first.length && expander(key, rest, false, () => open(id, "matches")),
    expander(key, `Show all ${plural(passages.length, "passage")}`, false, () => open(id, "whole")),
  ];
  return [heading(caption), ...rowsOf(first), element("div", "buttons", buttons)];
}

export function item(utterance: Utterance, opened: Opened, showing: Showing): HTMLElement {
  const { subject, pattern } = showing;
  const { id, slices, before } = utterance;
  const name = (text: string): HTMLElement => element("bdi", "", plainText(text, pattern));
  const head = element(
    "div",
    "utterance-head",
    element("h4", "", name(id)),
    subject.groupings.map((grouping, index) => element("span", "quiet", `${grouping.name} `, name(slices[index]))),
    element("span", "quiet counts", figuresText(utterance, subject)),
    subject.isCompared && (before ? changeMark(utterance, subject) : element("span", "quiet", "not compared")),
  );
  const body = utterance.timeline
    ? [timeline(utterance.timeline, pattern)]
    : [...alignments(utterance, opened, showing), ...plainTexts(utterance, pattern)];
  return element("li", opened ? "utterance opened" : "utterance", head, body);
}
