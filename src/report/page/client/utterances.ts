import { formatCount } from "../../../support/numbers.js";
import type { Utterance } from "../data.js";
import { FROM_THE_TOP, type Go, type State, stateIn } from "./address.js";
import type { Narrow } from "./charts.js";
import { button, type Child, choice, control, element, fill, keyed, type Part, partOf, withKey } from "./dom.js";
import { item, type Opened } from "./item.js";
import { hasText, legend, narrowings, remarks, whyEmpty } from "./remarks.js";
import { patternOf } from "./search.js";
import { filtersOf, orderIn, ordersOf, type Selection, select, sizeOf, wordsFor } from "./selection.js";
import type { Subject } from "./subject.js";

/** The list grows by so many utterances at a time, or by fewer that have so many tokens. */
const STEP = { utterances: 40, word: 40_000, character: 150_000 };

function countAfter(steps: number, selected: Utterance[], unit: Subject["unit"]): number {
  let count = 0;
  for (let step = 0; step < steps && count < selected.length; step++) {
    const end = Math.min(selected.length, count + STEP.utterances);
    for (let tokens = 0; count < end && tokens <= STEP[unit]; count++) {
      if (selected[count].newSide) tokens += sizeOf(selected[count]);
    }
  }
  return count;
}

const selectionIn = ({ search, show, sort, slices, pair }: State): Selection => ({ search, show, sort, slices, pair });

const openedIn = ({ whole, matches }: State, id: string): Opened =>
  whole.includes(id) ? "whole" : matches.includes(id) ? "matches" : undefined;

/** Closes the opened utterance that is in the window, wherever the focus is. In a text box Escape has its own use. */
export function closeOnEscape({ key, target }: KeyboardEvent): void {
  if (key !== "Escape" || (target instanceof HTMLInputElement && target.type === "search")) return;
  const isInView = ({ top, bottom }: DOMRect): boolean => bottom > 0 && top < innerHeight;
  Array.from(document.querySelectorAll<HTMLElement>(".close"))
    .find((close) => isInView(close.getBoundingClientRect()))
    ?.click();
}

/** Undefined for a score that is no sum over utterances. */
export function utteranceList(subject: Subject, go: Go): (Part & { narrow: Narrow }) | undefined {
  const { tally, utterances, groupings } = subject;
  if (!tally) return undefined;
  let state = stateIn("");
  let selected: Utterance[] = [];
  /** How each item of the list was drawn. */
  let drawn: Opened[] = [];

  const toTheTop = (): void => {
    if (node.getBoundingClientRect().top < 0) node.scrollIntoView();
  };
  const relist = (changes: Partial<Selection>, replaces = false): void => {
    go({ ...FROM_THE_TOP, ...changes }, replaces);
    toTheTop();
  };
  /** For a control that goes away when it is used. */
  const relistAndFocus = (changes: Partial<Selection>): void => {
    relist(changes);
    search.focus({ preventScroll: true });
  };

  function open(id: string, opened: Opened): void {
    const listOf = (key: "whole" | "matches"): string[] =>
      state[key].filter((each) => each !== id).concat(opened === key ? id : []);
    go({ whole: listOf("whole"), matches: listOf("matches") });
    const shown = list.children[selected.findIndex((each) => each.id === id)];
    const hidden = Math.max(0, toolbar.getBoundingClientRect().bottom) - shown.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, shown.getBoundingClientRect().top - toolbar.offsetHeight);
    withKey(`passages of ${id}`)?.focus({ preventScroll: true });
  }

  const searched = [hasText(subject) ? "words" : [], "ids", groupings.map(({ name }) => name)].flat().join(", ");
  const search = Object.assign(keyed("search", control("input")), {
    type: "search",
    placeholder: `Search ${searched}`,
    ariaLabel: `Search ${searched}`,
    dir: "auto",
  });
  // Typing a search is one step for Back.
  search.oninput = () => relist({ search: search.value }, state.search !== "" && search.value !== "");

  const chips = partOf(element("span", "chips"), selectionIn, (selection) =>
    narrowings(subject, selection).map(({ label, dropped }) =>
      Object.assign(
        button("chip", () => relistAndFocus(dropped), ...label(), " ✕"),
        { title: "Remove this filter" },
      ),
    ),
  );
  const choices = partOf(
    element("span", "choices"),
    ({ show, sort }) => ({ show, sort }),
    (chosen) => [
      subject.isCompared && choice("Show", filtersOf(subject), chosen.show, (show) => relist({ show })),
      choice("Sort", ordersOf(subject), orderIn(subject, chosen).key, (sort) => relist({ sort })),
    ],
  );
  const status = Object.assign(element("span", "quiet"), { role: "status" });
  const list = element("ol", "utterances");
  const empty = partOf(element("div", "empty"), selectionIn, (selection): Child[] => {
    selected = select(subject, selection);
    drawn = [];
    return selected.length > 0 ? [] : whyEmpty(subject, selection, relistAndFocus);
  });
  const more = button("wide-button", () => {
    const first = list.children.length;
    go({ more: state.more + 1 }, true);
    // The button may have gone, and the reader goes on from the first new utterance anyway.
    Object.assign(list.children[first] as HTMLElement, { tabIndex: -1 }).focus();
  });
  const toolbar = element("div", "toolbar", element("h3", "", "Utterances"), status, chips.node, search, choices.node);
  const node = element(
    "section",
    "card list",
    toolbar,
    remarks(subject, tally),
    legend(subject),
    list,
    empty.node,
    more,
  );
  node.tabIndex = -1;

  /** Items that have not changed stay, so that a long list costs nothing to keep. */
  function drawItems(): void {
    const order = orderIn(subject, state).key;
    const showing = { subject, pattern: patternOf(state.search), pair: state.pair, order, open };
    const shown = selected.slice(0, countAfter(state.more + 1, selected, subject.unit));
    const [kept, wanted] = [Array.from(list.children), shown.map(({ id }) => openedIn(state, id))];
    for (const [index, utterance] of shown.entries()) {
      if (index < drawn.length && drawn[index] === wanted[index]) continue;
      const made = item(utterance, wanted[index], showing);
      if (index < kept.length) kept[index].replaceWith(made);
      else list.append(made);
    }
    for (const extra of kept.slice(shown.length)) extra.remove();
    drawn = wanted;
  }

  return {
    node,
    draw(next: State): void {
      state = next;
      if (search.value !== state.search) search.value = state.search;
      for (const part of [chips, choices, empty]) part.draw(state);
      drawItems();
      const left = selected.length - drawn.length;
      fill(more, [`Show more (${formatCount(left)} left)`]).hidden = left === 0;
      const isNarrowed = selected.length < utterances.length;
      node.classList.toggle("narrowed", isNarrowed);
      const kind = utterances.length < tally.all ? "kept" : wordsFor(subject).all;
      fill(status, [isNarrowed && `${formatCount(selected.length)} of `, `${formatCount(utterances.length)} ${kind}`]);
    },
    narrow(narrowing: Parameters<Narrow>[0]): void {
      relist("slice" in narrowing ? { slices: [...new Map([...state.slices, narrowing.slice])] } : narrowing);
      node.focus({ preventScroll: true });
      node.scrollIntoView();
    },
  };
}
