import type { Comparison } from "../../compare/comparison.js";
import type { Report, Result } from "../../run/stored/report.js";
import { oneLine } from "../../text/log-text.js";
import { capitalised } from "../wording.js";
import { PAGE_SCRIPT, PAGE_STYLE } from "./assets.js";
import { SUMMARY_ID, viewId } from "./data.js";
import { pageHead } from "./head.js";
import { buildView } from "./view.js";

/** Roughly the most that the lists of utterances take, each and together. */
const VIEW_BYTES = 8e6;
const PAGE_BYTES = 20e6;

const escaped = (text: string): string => oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** With no `<` in it, nothing in the data can end its element. */
const dataBlock = (id: string, value: unknown): Uint8Array[] =>
  [`<script type="application/json" id="${id}">`, JSON.stringify(value).replaceAll("<", "\\u003c"), "</script>\n"].map(
    (text) => Buffer.from(text),
  );

/** What the script needs of a result. An explanation's lists are in the view, which holds text only where it may. */
function summaryOf({ signature, breakdown, slices: _, baseline, ...result }: Result): Result {
  const explanation = baseline?.explanation && { ...baseline.explanation, worst: [], confusions: [], speakers: [] };
  return {
    ...result,
    signature: signature && { name: signature.name, settings: {}, inputs: signature.inputs },
    breakdown: breakdown && { ...breakdown, worst: [], confusions: [] },
    baseline: baseline && { ...baseline, explanation },
  };
}

/**
 * report.html: one page that loads nothing and runs no script but its own. There is a comparison for each result.
 * It comes in pieces, since joining them would hold a large page three times over.
 */
export function renderPage(report: Report, comparisons: readonly Comparison[]): Uint8Array[] {
  const budget = Math.min(
    VIEW_BYTES,
    PAGE_BYTES / comparisons.filter(({ score }) => score.measurement.rows?.table).length,
  );
  const views = comparisons.flatMap((comparison, index) => {
    const view = buildView(comparison, report.transcripts === "shown", budget);
    return view ? dataBlock(viewId(index), view) : [];
  });
  const verdict = capitalised(report.verdict);
  const opening = `${pageHead(verdict, PAGE_STYLE, PAGE_SCRIPT)}
<body>
<noscript><p>${verdict}: ${escaped(report.reason)}</p><p>The rest of this page needs JavaScript. The figures are also in report.json.</p></noscript>
`;
  const summary = dataBlock(SUMMARY_ID, { ...report, results: report.results.map(summaryOf) });
  return [
    Buffer.from(opening),
    ...summary,
    ...views,
    Buffer.from(`<script>${PAGE_SCRIPT}</script>\n</body>\n</html>\n`),
  ];
}
