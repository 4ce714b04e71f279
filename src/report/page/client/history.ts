import type { Report, Result } from "../../../run/stored/report.js";
import { plural } from "../../../support/numbers.js";
import { shortRevision } from "../../../support/revision.js";
import { type Go, toggled } from "./address.js";
import { type Child, card, element, expander, fill, isolated, type Part, partOf, table } from "./dom.js";
import { shortNames } from "./short-names.js";
import { valueText } from "./subject.js";

type EarlierRun = NonNullable<Result["history"]>[number];
type Run = EarlierRun & { name: string };

const KEY = "history";
const MOST_NAMES = 5;

/** Oldest first, with this run last. A commit is called by its first digits, as git does. */
function runsOf({ history = [], value, interval }: Result, { revision, verdict }: Report): Run[] {
  const all = [...history, { revision, value, interval, accepted: verdict === "accepted" }];
  const short = shortNames([...new Set(all.flatMap((run) => run.revision ?? []).map(shortRevision))]);
  const nameOf = ({ revision }: EarlierRun, back: number): string => {
    if (revision === undefined) return back === 0 ? "this run" : `${plural(back, "run")} ago`;
    return short.get(shortRevision(revision)) ?? revision;
  };
  return all.map((run, index) => ({ ...run, name: nameOf(run, history.length - index) }));
}

/** Round values that span these, in about four steps. */
function ticksOver(values: number[]): number[] {
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const least = (highest - lowest || Math.abs(highest) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.floor(lowest / step);
  const length = Math.max(2, Math.ceil(highest / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

function shape(tag: string, attributes: Record<string, string>, ...children: Child[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return fill(made, children);
}

const intervalText = (result: Result, { interval }: Run): string =>
  interval ? `[${interval.map((bound) => valueText(result, bound)).join(", ")}]` : "";

/** Places are percentages, so the chart fits any width and its text keeps its size. */
function drawing(runs: Run[], result: Result): HTMLElement {
  const ticks = ticksOver(runs.flatMap(({ value, interval = [] }) => [value, ...interval]));
  const [bottom, top] = [ticks[0], ticks[ticks.length - 1]];
  const x = (index: number): string => `${(100 * (index + 0.5)) / runs.length}%`;
  const y = (value: number): string => `${(100 * (top - value)) / (top - bottom)}%`;
  const line = (kind: string, x1: string, from: number, x2: string, to: number): SVGElement =>
    shape("line", { class: kind, x1, y1: y(from), x2, y2: y(to) });
  const point = (run: Run, index: number): SVGElement => {
    const { revision, name, value, interval, accepted } = run;
    const words = [`${revision ?? name}:`, valueText(result, value), intervalText(result, run), accepted && "accepted"];
    return shape(
      "g",
      { class: `run${index === runs.length - 1 ? " latest" : ""}${accepted ? " was-accepted" : ""}` },
      shape("title", {}, words.filter(Boolean).join(" ")),
      shape("rect", { x: x(index - 0.5), width: `${100 / runs.length}%`, height: "100%" }),
      interval && line("spread", x(index), interval[0], x(index), interval[1]),
      shape("circle", { cx: x(index), cy: y(value), r: "4" }),
    );
  };
  const area = shape(
    "svg",
    {},
    ...ticks.map((tick) => line("grid", "0", tick, "100%", tick)),
    ...runs.slice(1).map(({ value }, index) => line("trend", x(index), runs[index].value, x(index + 1), value)),
    ...runs.map(point),
  );
  const scale = ticks.toReversed().map((tick) => element("span", "", valueText(result, tick)));
  const named = Array.from({ length: MOST_NAMES }, (_, at) => Math.round((at * (runs.length - 1)) / (MOST_NAMES - 1)));
  const names = Array.from(new Set(named), (index) => {
    const label = element("span", "", isolated(runs[index].name));
    label.style.setProperty("--at", x(index));
    return label;
  });
  const made = element("div", "history", element("div", "scale", scale), area, element("div", "revisions", names));
  const [first, last] = [runs[0], runs[runs.length - 1]].map((run) => `${valueText(result, run.value)} (${run.name})`);
  return Object.assign(made, { role: "img", ariaLabel: `${plural(runs.length, "run")}, from ${first} to ${last}` });
}

const figures = (runs: Run[], result: Result): HTMLElement =>
  table<Run>(
    "runs",
    [
      { heading: "Revision", cell: ({ revision, name }) => isolated(revision ?? name) },
      { heading: "Value", className: "number", cell: ({ value }) => valueText(result, value) },
      { heading: "95% interval", className: "number quiet", cell: (run) => intervalText(result, run) },
      { heading: "", className: "accepted", cell: ({ accepted }) => accepted && "accepted" },
    ],
    runs.toReversed(),
  );

/** Undefined for a result with no earlier runs. */
export function historyChart(result: Result, report: Report, go: Go): Part | undefined {
  if (!result.history?.length) return undefined;
  const runs = runsOf(result, report);
  const key = (): HTMLElement =>
    element(
      "span",
      "key quiet",
      runs.some(({ interval }) => interval) && [element("i", "key-spread"), "95% interval"],
      runs.some(({ accepted }) => accepted) && [element("i", "key-accepted"), "accepted"],
    );
  return partOf(
    element("div", ""),
    ({ expanded }) => expanded,
    (expanded) => {
      const isOpen = expanded.includes(KEY);
      const swap = (): void => go({ expanded: toggled(expanded, KEY) }, true);
      const toggle = expander(KEY, isOpen ? "Hide the figures" : "Show the figures", isOpen, swap);
      const rest = isOpen && element("div", "expands", figures(runs, result));
      return [card(["History"], key(), drawing(runs, result), toggle, rest)];
    },
  );
}
