import { formatCount, plural } from "../../../support/numbers.js";
import { signedCount } from "../../figures.js";
import { HIDDEN_TEXT } from "../../wording.js";
import type { Utterance, View } from "../data.js";
import { alignments, confusionLabel, errorMark, plainTexts } from "./alignment.js";
import type { Narrowing } from "./charts.js";
import { button, type Child, change, choice, element, fill, isolated } from "./dom.js";
import { folded } from "./passages.js";
import { FILTERS, isSelected, ORDERS, ORDERS_OF_CHANGE, type Selection, select, sizeOf } from "./selection.js";

/** The list grows by so many utterances at a time, or by fewer that have so many tokens. */
const STEP = { utterances: 40, word: 40_000, character: 200_000 };

const namesOf = <T extends object>(options: T): (keyof T)[] => Object.keys(options) as (keyof T)[];

/** Its errors, or for a metric that has none, its own score. */
function figuresText({ now, before, loss, rise }: Utterance, { rate }: View): string {
  if (!rate) return [before?.value, now.value].filter((value) => value !== undefined).join(" → ");
  const errors = `${before ? `${formatCount(loss - rise)} → ` : ""}${plural(loss, "error")}`;
  const kinds = (now.errors ?? []).map((count, kind) => `${formatCount(count)} ${rate.errors[kind][0].toUpperCase()}`);
  return `${errors} (${kinds.join(", ")}) in ${plural(now.size ?? 0, rate.unit)}`;
}

function changeMark({ rise }: Utterance, { rate, higherIsBetter }: View): HTMLElement {
  if (rate) return change(signedCount(rise), rise);
  return change(rise > 0 ? "worse" : rise < 0 ? "better" : "same", higherIsBetter ? -rise : rise, rise);
}

function item(utterance: Utterance, view: View, selection: Selection): HTMLElement {
  const { id, speaker, before } = utterance;
  const head = element(
    "div",
    "utterance-head",
    element("h4", "", isolated(id)),
    speaker !== undefined && element("span", "quiet", "speaker ", isolated(speaker)),
    element("span", "quiet counts", figuresText(utterance, view)),
    view.isCompared && (before ? changeMark(utterance, view) : element("span", "quiet", "not compared")),
  );
  const body = alignments(utterance, view, (passage) => isSelected(passage, selection, view));
  return element("li", "utterance", head, body, plainTexts(utterance));
}

function legend({ text, utterances }: View): Child {
  if (!utterances.some(({ newSide }) => newSide)) return undefined;
  const sample = (ref: string | null, hyp: string | null, meaning: string, standsOut = true): HTMLElement =>
    element("span", "", errorMark([ref, hyp], "word", standsOut), ` ${meaning}`);
  return element(
    "p",
    "legend quiet",
    sample("reference", "hypothesis", "substituted"),
    sample("reference", null, "deleted"),
    sample(null, "hypothesis", "inserted"),
    text === "both sides" && sample("no", "box", "the same error in old and new", false),
  );
}

function remarks({ text, isCompared, sharesAlignments, utterances, withErrors }: View): HTMLElement[] {
  const hasText = text === "both sides" || text === "new side";
  return [
    utterances.length < withErrors &&
      `This page keeps the worst ${formatCount(utterances.length)} of the ${formatCount(withErrors)} utterances with errors. The charts count all of them.`,
    text === "hidden" && HIDDEN_TEXT,
    text === "missing" && "The run kept no alignments, so there are only ids and counts.",
    text === "new side" && isCompared && "The baseline came without its text, so only the new side is shown.",
    hasText && sharesAlignments && "The alignments also show the errors that count for this metric's other outputs.",
  ].flatMap((remark) => (remark ? [element("p", "remark", remark)] : []));
}

export interface UtteranceList {
  section: HTMLElement;
  narrow: (narrowing: Narrowing) => void;
}

export function utteranceList(view: View): UtteranceList {
  const orders = [...(view.isCompared ? namesOf(ORDERS_OF_CHANGE) : []), ...namesOf(ORDERS)];
  let selection: Selection = { query: "", filter: "All with errors", order: orders[0] };
  let selected: Utterance[] = [];
  const list = element("ol", "utterances");
  const status = Object.assign(element("span", "quiet"), { role: "status" });
  const chips = element("span", "chips");
  const more = button("wide-button", () => {
    const first = list.children.length;
    extend();
    // The button may have gone, and the reader goes on from the first new utterance anyway.
    Object.assign(list.children[first] as HTMLElement, { tabIndex: -1 }).focus();
  });

  function extend(): void {
    let tokens = 0;
    for (const utterance of selected.slice(list.children.length, list.children.length + STEP.utterances)) {
      if (tokens > STEP[view.unit]) break;
      list.append(item(utterance, view, selection));
      if (utterance.newSide) tokens += sizeOf(utterance);
    }
    const left = selected.length - list.children.length;
    fill(more, [`Show more (${formatCount(left)} left)`]).hidden = left === 0;
  }

  function update(changes: Partial<Selection>): void {
    selection = { ...selection, ...changes };
    selected = select(view, selection);
    const { speaker, pair } = selection;
    fill(chips, [
      speaker !== undefined && chip({ speaker: undefined }, "Speaker ", isolated(speaker)),
      pair && chip({ pair: undefined }, confusionLabel(pair, view.unit)),
    ]);
    const { length } = view.utterances;
    const share = selected.length < length ? `${formatCount(selected.length)} of ` : "";
    fill(status, [`${share}${formatCount(length)} ${length < view.withErrors ? "kept" : "with errors"}`]);
    list.replaceChildren();
    extend();
  }

  function chip(undo: Partial<Selection>, ...label: Child[]): HTMLElement {
    const remove = (): void => {
      update(undo);
      search.focus();
    };
    return Object.assign(button("chip", remove, ...label, " ✕"), { title: "Remove this filter" });
  }

  const hasText = view.utterances.some(({ newSide, texts }) => newSide ?? texts);
  const label = hasText ? "Search text, ids and speakers" : "Search ids and speakers";
  const search = Object.assign(element("input", ""), {
    type: "search",
    placeholder: label,
    ariaLabel: label,
    dir: "auto",
  });
  search.oninput = () => update({ query: folded(search.value.trim().replace(/\s+/g, " ")) });
  const toolbar = element(
    "div",
    "toolbar",
    element("h3", "", "Utterances"),
    status,
    chips,
    search,
    view.isCompared && choice("Show", namesOf(FILTERS), (filter) => update({ filter })),
    choice("Sort", orders, (order) => update({ order })),
  );
  const section = Object.assign(element("section", "card", toolbar, remarks(view), legend(view), list, more), {
    tabIndex: -1,
  });
  update({});
  return {
    section,
    narrow: (narrowing) => {
      update({ speaker: undefined, pair: undefined, ...narrowing });
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    },
  };
}
