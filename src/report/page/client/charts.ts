import type { AlignedPair } from "../../../run/stored/report.js";
import { formatCount, signed, signedCount } from "../../figures.js";
import { type Confusion, rateIn, type Slice, type Tally, type View } from "../data.js";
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

function sliceChart(slices: Slice[], heading: string, nameOf: (slice: Slice) => Child): Child[] {
  const rateOf = (tally: Tally | undefined): number | undefined => tally && rateIn(tally);
  const highest = Math.max(...slices.flatMap(({ now, before }) => [rateOf(now) ?? 0, rateOf(before) ?? 0])) || 1;
  const bar = ({ now, before }: Slice): HTMLElement => {
    const base = rateOf(before);
    return plot(mark("bar", 0, (rateOf(now) ?? 0) / highest), base !== undefined && mark("tick", base / highest));
  };
  const difference = ({ now, before }: Slice): Child => {
    const [rate, base] = [rateOf(now), rateOf(before)];
    return rate !== undefined && base !== undefined && change(signed(rate - base, 2), rate - base);
  };
  return expandable(slices, (rows) =>
    table<Slice>(
      "",
      [
        { heading, className: "label", cell: nameOf },
        { heading: "Utts", className: "number quiet", cell: ({ utterances }) => formatCount(utterances) },
        { heading: "", className: "drawing", cell: bar },
        { heading: "Rate", className: "number", cell: ({ now }) => rateOf(now)?.toFixed(2) ?? "–" },
        slices.some(({ before }) => before) && { heading: "Change", className: "number", cell: difference },
      ],
      rows,
    ),
  );
}

function speakerCard({ speakers, speakerCount, isCompared }: View, narrow: Narrow): Child {
  if (speakers.length === 0) return undefined;
  const nameOf = ({ name }: Slice): Child =>
    Object.assign(
      button("link", () => narrow({ speaker: name }), isolated(name)),
      { title: name },
    );
  const kept = `These are the worst ${formatCount(speakers.length)} of ${formatCount(speakerCount)} speakers.`;
  return card(
    "By speaker",
    isCompared && barKey(),
    sliceChart(speakers, "Speaker", nameOf),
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
  const lengths = sliceChart(view.lengths, "Tokens", ({ name }) => name);
  return element(
    "div",
    "charts",
    speakerCard(view, narrow),
    card("By utterance length", view.isCompared && barKey(), lengths),
    confusionCard(view, narrow),
  );
}
