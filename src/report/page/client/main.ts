import type { Report, Result } from "../../../run/stored/report.js";
import { plural } from "../../../support/numbers.js";
import { errorChanges, nameOf, rowsOf, utteranceChanges } from "../../wording.js";
import { SUMMARY_ID, type View, viewId } from "../data.js";
import { FROM_THE_TOP, fragmentOf, type Go, type State, stateIn } from "./address.js";
import { charts } from "./charts.js";
import { element, fill, isolated, keepingFocus, type Part } from "./dom.js";
import { historyChart } from "./history.js";
import { openingResult } from "./opening.js";
import { findings, header, resultsTable } from "./overview.js";
import { closeOnEscape, utteranceList } from "./utterances.js";

const dataIn = <T>(block: HTMLElement | null): T => JSON.parse(block?.textContent ?? "null");

const report = dataIn<Report>(document.getElementById(SUMMARY_ID));
const blocks = new Map(report.results.map((result, index) => [result, document.getElementById(viewId(index))]));
const canChoose = (result: Result): boolean => Boolean(blocks.get(result) ?? result.history?.length);
const opening = openingResult(report, canChoose);

let state = stateIn(location.hash);
let shown: { result: Result; parts: Part[] } | undefined;

const go: Go = (changes, replaces = false) => {
  state = { ...state, metric: shown?.result.label ?? "", testSet: shown?.result.testSet ?? "", ...changes };
  // In a frame that was given the page as text, a bare fragment would be taken for the outer page's.
  history[replaces ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + fragmentOf(state));
  keepingFocus(draw);
};

const results = resultsTable(report, canChoose, ({ label, testSet }) =>
  go({ ...FROM_THE_TOP, metric: label, testSet }),
);
const notice = element("p", "card remark");
const detail = element("section", "detail");

function heading(result: Result): HTMLElement {
  const explanation = result.baseline?.explanation;
  const summary = explanation
    ? [utteranceChanges(explanation, rowsOf(result)), errorChanges(explanation)].filter(Boolean).join("; ")
    : result.utterances > 0 && plural(result.utterances, rowsOf(result));
  return element("div", "detail-head", element("h2", "", isolated(nameOf(result))), element("p", "quiet", summary));
}

function partsOf(result: Result): Part[] {
  const view = dataIn<View | null>(blocks.get(result) ?? null);
  const trend = historyChart(result, report, go);
  if (!view) return trend ? [trend] : [];
  const list = utteranceList({ ...view, result }, go);
  return [trend ?? [], charts({ ...view, result }, go, list?.narrow), list ?? []].flat();
}

/** An address may come from another run's page, or name only one of the two. */
function resultNamedIn({ metric, testSet }: State): Result | undefined {
  const fits = (result: Result): boolean =>
    canChoose(result) && [result.label, ""].includes(metric) && [result.testSet, ""].includes(testSet);
  return [opening ?? [], report.results].flat().find(fits);
}

function draw(): void {
  const named = resultNamedIn(state);
  const result = named ?? opening;
  if (!result) return;
  fill(notice, [!named && `The address names a result that this report has no details of. This is ${nameOf(result)}.`]);
  results.markChosen(result);
  if (shown?.result !== result) {
    shown = { result, parts: partsOf(result) };
    fill(detail, [heading(result), ...shown.parts.map(({ node }) => node)]);
  }
  for (const part of shown.parts) part.draw(state);
}

draw();
document.body.append(element("main", "", header(report), results.node, findings(report), notice, detail));

addEventListener("keydown", closeOnEscape);
addEventListener("hashchange", () => {
  state = stateIn(location.hash);
  keepingFocus(draw);
});

// After a reload or Back, the browser returns to the reader's place by itself.
const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (arrival?.type === "navigate") document.querySelector(".opened")?.scrollIntoView();
