import type { Report, Result } from "../../../run/stored/report.js";
import { plural } from "../../../support/numbers.js";
import { errorChanges, explainedResults, isAlarming, judgedResults, nameOf, utteranceChanges } from "../../wording.js";
import { SUMMARY_ID, type View, viewId } from "../data.js";
import { charts } from "./charts.js";
import { element, fill, isolated } from "./dom.js";
import { findings, header, resultsTable } from "./overview.js";
import { utteranceList } from "./utterances.js";

const dataIn = <T>(id: string): T => JSON.parse(document.getElementById(id)?.textContent ?? "");

const report = dataIn<Report>(SUMMARY_ID);
const viewIds = new Map(report.results.map((result, index) => [result, viewId(index)]));
const hasView = (result: Result): boolean => document.getElementById(viewIds.get(result) ?? "") !== null;
const detail = element("section", "detail");

function show(result: Result): void {
  const view = dataIn<View>(viewIds.get(result) ?? "");
  const { section, narrow } = utteranceList(view);
  const explanation = result.baseline?.explanation;
  const size = plural(result.utterances, "utterance");
  const summary = explanation
    ? [utteranceChanges(explanation), errorChanges(explanation)].filter(Boolean).join("; ")
    : size;
  fill(detail, [
    element("div", "detail-head", element("h2", "", isolated(nameOf(result))), element("p", "quiet", summary)),
    charts(view, narrow),
    section,
  ]);
}

const judged = judgedResults(report);
const chosen = [
  ...judged.filter(isAlarming).sort((a, b) => a.rank - b.rank),
  ...explainedResults(report).main,
  ...judged,
]
  .map(({ result }) => result)
  .find(hasView);
if (chosen) show(chosen);
document.body.append(
  element(
    "main",
    "",
    header(report),
    resultsTable(report, { canChoose: hasView, chosen, onChoose: show }),
    findings(report),
    detail,
  ),
);
