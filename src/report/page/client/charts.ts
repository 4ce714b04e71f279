import type { Confusion } from "../../../compare/explain/top-confusions.js";
import { formatCount } from "../../../support/numbers.js";
import { signedCount } from "../../figures.js";
import { capitalised } from "../../wording.js";
import type { Bar, Grouping } from "../data.js";
import { type Go, type State, toggled } from "./address.js";
import { causeCard } from "./causes.js";
import {
  button,
  type Child,
  card,
  change,
  choice,
  element,
  expander,
  isolated,
  mark,
  optionOf,
  type Part,
  partOf,
  plot,
  table,
  withKey,
} from "./dom.js";
import { confusionLabel } from "./marks.js";
import { shortNames } from "./short-names.js";
import { type Subject, valueChange, valueText } from "./subject.js";

/** Narrows the list of utterances to one more slice, to a confusion or to an id. */
export type Narrow = (
  narrowing: { slice: State["slices"][number] } | Pick<State, "pair"> | Pick<State, "search">,
) => void;

/** A table of the first rows, with a button for the rest. */
type Expandable = <Row>(key: string, rows: Row[], tableOf: (rows: Row[]) => HTMLElement) => Child[];

const FIRST_ROWS = 10;

const expandableIn =
  (expanded: string[], go: Go): Expandable =>
  (key, rows, tableOf) => {
    if (rows.length <= FIRST_ROWS) return [tableOf(rows)];
    const isWhole = expanded.includes(key);
    const swap = (): void => {
      go({ expanded: toggled(expanded, key) }, true);
      withKey(key)?.scrollIntoView({ block: "nearest" });
    };
    return [
      element("div", "expands", tableOf(isWhole ? rows : rows.slice(0, FIRST_ROWS))),
      expander(key, isWhole ? "Show fewer" : `Show ${formatCount(rows.length - FIRST_ROWS)} more`, isWhole, swap),
    ];
  };

const barKey = ({ isCompared }: Subject): Child =>
  isCompared && element("span", "key quiet", element("i", "key-bar"), "now", element("i", "key-tick"), "base");

/** Gives the table of some of the slices, on the scale of all. Bars start at zero, and may go either way. */
function sliceTable(
  slices: Bar[],
  subject: Subject,
  heading: string,
  nameOf: (slice: Bar) => Child,
): (rows: Bar[]) => HTMLElement {
  const values = slices.flatMap(({ now = 0, before = 0 }) => [now, before]);
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (value: number): number => (value - lowest) / (highest - lowest || 1);
  const bar = ({ now = 0, before }: Bar): HTMLElement =>
    plot(
      mark("bar", share(Math.min(0, now)), share(Math.max(0, now))),
      before !== undefined && mark("tick", share(before)),
    );
  const value = ({ now }: Bar): string => (now === undefined ? "–" : valueText(subject.result, now));
  const difference = ({ now, before }: Bar): Child =>
    now !== undefined && before !== undefined && valueChange(subject, now - before);
  const isCompared = slices.some(({ before }) => before !== undefined);
  return (rows) =>
    table<Bar>(
      "",
      [
        { heading, className: "label", cell: nameOf },
        { heading: "Utts", className: "number quiet", cell: ({ utterances }) => formatCount(utterances) },
        { heading: "", className: "drawing", cell: bar },
        { heading: isCompared ? "Now" : "Value", className: "number", cell: value },
        isCompared && { heading: "Change", className: "number", cell: difference },
      ],
      rows,
    );
}

function groupingCard(grouping: Grouping, subject: Subject, expandable: Expandable, narrow?: Narrow): HTMLElement {
  const { slices, count } = grouping;
  const short = shortNames(slices.map(({ name }) => name));
  const nameOf = ({ name }: Bar): Child => {
    const text = isolated(short.get(name) ?? name);
    const label = narrow ? button("link", () => narrow({ slice: [grouping.name, name] }), text) : text;
    return Object.assign(label, { title: name });
  };
  const kept = `These are the first ${formatCount(slices.length)} of ${formatCount(count)}.`;
  return card(
    ["By ", isolated(grouping.name)],
    barKey(subject),
    expandable(`by.${grouping.name}`, slices, sliceTable(slices, subject, capitalised(grouping.name), nameOf)),
    count > slices.length && element("p", "quiet", kept),
  );
}

function lengthCard(subject: Subject): Child {
  const { lengths, result } = subject;
  const tableOf = sliceTable(lengths, subject, `${capitalised(result.rate?.unit ?? "token")}s`, ({ name }) => name);
  return lengths.length > 0 && card(["By utterance length"], barKey(subject), tableOf(lengths));
}

function confusionCard(subject: Subject, order: string, expandable: Expandable, go: Go, narrow: Narrow): Child {
  const { confusions, text, unit } = subject;
  if (confusions.length === 0) return undefined;
  const isCompared = text === "both sides";
  const riseOf = ({ now, before = 0 }: Confusion): number => now - before;
  const rising = confusions.filter((each) => isCompared && riseOf(each) > 0).sort((a, b) => riseOf(b) - riseOf(a));
  const lists = [
    { key: "grew", name: "Grew most", rows: rising },
    { key: "frequent", name: "Most frequent", rows: confusions },
  ].filter(({ rows }) => rows.length > 0);
  const tableOf = (rows: Confusion[]): HTMLElement =>
    table<Confusion>(
      "",
      [
        {
          heading: "Reference → hypothesis",
          className: "pair",
          cell: ({ pair }) => button("link", () => narrow({ pair }), confusionLabel(pair, unit)),
        },
        isCompared && { heading: "Base", className: "number quiet", cell: ({ before = 0 }) => formatCount(before) },
        { heading: isCompared ? "Now" : "Count", className: "number", cell: ({ now }) => formatCount(now) },
        isCompared && {
          heading: "Change",
          className: "number",
          cell: (each) => change(signedCount(riseOf(each)), riseOf(each)),
        },
      ],
      rows,
    );
  return card(
    ["Top confusions"],
    lists.length > 1 && choice("Order", lists, order, (key) => go({ confusions: key })),
    expandable("confusions", optionOf(lists, order).rows, tableOf),
  );
}

/** Without `narrow` there is no list of utterances. */
export const charts = (subject: Subject, go: Go, narrow: Narrow | undefined): Part =>
  partOf(
    element("div", "charts"),
    ({ expanded, confusions }) => ({ expanded, confusions }),
    ({ expanded, confusions }) => {
      const expandable = expandableIn(expanded, go);
      return [
        causeCard(subject.result, narrow && ((search) => narrow({ search }))),
        ...subject.groupings.map((grouping) => groupingCard(grouping, subject, expandable, narrow)),
        lengthCard(subject),
        narrow && confusionCard(subject, confusions, expandable, go, narrow),
      ];
    },
  );
