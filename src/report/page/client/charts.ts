import type { Confusion } from "../../../compare/explain/top-confusions.js";
import type { AlignedPair } from "../../../run/stored/report.js";
import { formatCount } from "../../../support/numbers.js";
import { signed, signedCount } from "../../figures.js";
import { capitalised } from "../../wording.js";
import type { Bar, View } from "../data.js";
import { confusionLabel } from "./alignment.js";
import { button, type Child, change, choice, element, expander, fill, isolated, mark, plot, table } from "./dom.js";

/** What a click on a chart narrows the list of utterances to. */
export type Narrowing = { speaker: string } | { pair: AlignedPair };
type Narrow = (narrowing: Narrowing) => void;

const FIRST_ROWS = 10;

/** A table of the first rows, with a button for the rest. */
function expandable<Row>(rows: Row[], tableOf: (rows: Row[]) => HTMLElement): Child[] {
  if (rows.length <= FIRST_ROWS) return [tableOf(rows)];
  const label = `Show ${formatCount(rows.length - FIRST_ROWS)} more`;
  return expander(label, (isWhole) => [tableOf(isWhole ? rows : rows.slice(0, FIRST_ROWS))]);
}

const card = (title: string, aside: Child, ...content: (Child | Child[])[]): HTMLElement =>
  element("section", "card chart", element("div", "card-head", element("h3", "", title), aside), ...content);

const barKey = (): HTMLElement =>
  element("span", "key quiet", element("i", "key-bar"), "now", element("i", "key-tick"), "base");

function sliceChart(
  slices: Bar[],
  { higherIsBetter, rate }: View,
  heading: string,
  nameOf: (slice: Bar) => Child,
): Child[] {
  const highest = Math.max(...slices.flatMap(({ now = 0, before = 0 }) => [now, before])) || 1;
  const bar = ({ now = 0, before }: Bar): HTMLElement =>
    plot(
      mark("bar", 0, Math.max(0, now) / highest),
      before !== undefined && mark("tick", Math.max(0, before) / highest),
    );
  const difference = ({ now, before }: Bar): Child =>
    now !== undefined &&
    before !== undefined &&
    change(signed(now - before, 2), now - before, higherIsBetter ? before - now : now - before);
  return expandable(slices, (rows) =>
    table<Bar>(
      "",
      [
        { heading, className: "label", cell: nameOf },
        { heading: "Utts", className: "number quiet", cell: ({ utterances }) => formatCount(utterances) },
        { heading: "", className: "drawing", cell: bar },
        { heading: rate ? "Rate" : "Value", className: "number", cell: ({ now }) => now?.toFixed(2) ?? "–" },
        slices.some(({ before }) => before !== undefined) && {
          heading: "Change",
          className: "number",
          cell: difference,
        },
      ],
      rows,
    ),
  );
}

function speakerCard(view: View, narrow: Narrow): Child {
  const { speakers, speakerCount, isCompared } = view;
  if (speakers.length === 0) return undefined;
  const nameOf = ({ name }: Bar): Child =>
    Object.assign(
      button("link", () => narrow({ speaker: name }), isolated(name)),
      { title: name },
    );
  const kept = `These are the worst ${formatCount(speakers.length)} of ${formatCount(speakerCount)} speakers.`;
  return card(
    "By speaker",
    isCompared && barKey(),
    sliceChart(speakers, view, "Speaker", nameOf),
    speakerCount > speakers.length && element("p", "quiet", kept),
  );
}

function confusionCard({ confusions, text, unit }: View, narrow: Narrow): Child {
  if (confusions.length === 0) return undefined;
  const isCompared = text === "both sides";
  const riseOf = ({ now, before = 0 }: Confusion): number => now - before;
  const rising = confusions.filter((each) => riseOf(each) > 0).sort((a, b) => riseOf(b) - riseOf(a));
  const lists = { "Grew most": rising, "Most frequent": confusions };
  const listOf = (name: keyof typeof lists): Child[] =>
    expandable(lists[name], (rows) =>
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
      ),
    );
  const hasChoice = isCompared && rising.length > 0;
  const body = element("div", "", listOf(hasChoice ? "Grew most" : "Most frequent"));
  const order = hasChoice && choice("Order", ["Grew most", "Most frequent"], (name) => fill(body, listOf(name)));
  return card("Top confusions", order, body);
}

export function charts(view: View, narrow: Narrow): HTMLElement {
  const lengths = sliceChart(view.lengths, view, `${capitalised(view.rate?.unit ?? "token")}s`, ({ name }) => name);
  return element(
    "div",
    "charts",
    speakerCard(view, narrow),
    view.lengths.length > 0 && card("By utterance length", view.isCompared && barKey(), lengths),
    confusionCard(view, narrow),
  );
}
