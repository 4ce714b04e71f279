import type { Report, Result } from "../run/stored/report.js";
import { formatCount, plural } from "../support/numbers.js";
import { clipped } from "../text/display.js";
import { breakdownLines } from "./breakdown-lines.js";
import { bytesOf, fill, type Item, Section } from "./byte-budget.js";
import { causeSentences, urgentFirst } from "./cause-words.js";
import { explanationLines, summaryLines } from "./explanation-lines.js";
import { errorsColumn, figuresOf } from "./figures.js";
import { fenced, inertMarkdown } from "./markdown-text.js";
import { slicesInMarkdown } from "./slice-lines.js";
import { type Canvas, unpainted } from "./text-layout.js";
import { hasTrends, trendOf } from "./trend.js";
import {
  byUrgency,
  capitalised,
  contextSentences,
  type Explained,
  explainedResults,
  HIDDEN_TEXT,
  isAlarming,
  type Judged,
  judgedResults,
  rowsHeading,
  urgencyOf,
} from "./wording.js";

export interface MarkdownOptions {
  title?: string;
  metricsJson?: string;
  /** Lines of trusted Markdown, which are neither escaped nor dropped. */
  notes?: string[];
  /** In UTF-8 bytes. */
  limit: number;
}

const SIGNS: Record<Report["verdict"], string> = {
  passed: "✅",
  failed: "❌",
  accepted: "☑️",
  "not checked": "⚠️",
  "not gated": "ℹ️",
};

/** About what a comment shows without scrolling sideways. */
const CANVAS: Canvas = { columns: 104, paint: unpainted };
const LONGEST_NAME = 120;
const LONGEST_REVISION = 30;
/** So many checks, warnings and remarks on the baseline outrank the rows that pass. */
const FIRST_FEW = 5;
/** How many slices of an attribute are listed: the second where the first does not fit. */
const SLICES = [20, 5];
/** Kept for the sentence on what was left out. */
const OMISSION_BYTES = 300;

const paragraphs = (lines: string[]): string => lines.map((line) => `${line}\n\n`).join("");
const folded = (summary: string, lead = ""): Section =>
  new Section(`<details><summary>${summary}</summary>\n\n${lead}`, "\n</details>\n\n");

/** `write` for the most characters of untrusted text that stay within the limit. */
function shrunkToFit(write: (longest: number) => string, most: number, limit: number): string {
  for (let longest = most; ; longest >>= 1) {
    const text = write(longest);
    if (bytesOf(text) <= limit) return text;
    if (longest === 0) throw new RangeError("The limit leaves no room for the verdict and the notes.");
  }
}

function heading(sign: string, verdict: string, title: string | undefined, longest: number): string {
  return `${sign} **${verdict}**${title ? ` (${inertMarkdown(title, Math.min(longest, LONGEST_NAME))})` : ""}`;
}

/** The last cell is the gate's, and is left off where there is none. */
const tableLine = (cells: string[], { checks }: Report): string =>
  `| ${(checks.length > 0 ? cells : cells.slice(0, -1)).join(" | ")} |\n`;

function tableHead(report: Report, showsTrends: boolean): string {
  const trend = (cell: string): string[] => (showsTrends ? [cell] : []);
  const [headings, rules] = report.baseline
    ? [
        ["Base", "PR", "Change", "95% interval"],
        ["--:", "--:", "--:", "---"],
      ]
    : [
        [
          "Value",
          "95% interval",
          inertMarkdown(errorsColumn(report.results).heading || "Errors").replaceAll("`/`", "/"),
        ],
        ["--:", "---", "--:"],
      ];
  return (
    tableLine(["Test set", "Metric", rowsHeading(report.results), ...headings, ...trend("Trend"), "Gate"], report) +
    tableLine(["---", "---", "--:", ...rules, ...trend("---"), "---"], report)
  );
}

function trendCell(result: Result): string {
  const trend = trendOf(result);
  if (!trend) return "";
  return `\`${trend.bars}\` from ${trend.first}${trend.since ? ` at ${inertMarkdown(trend.since, LONGEST_REVISION)}` : ""}`;
}

function tableRow(
  { result, status }: Judged,
  report: Report,
  errorsOf: (result: Result) => string,
  showsTrends: boolean,
): string {
  const { value, interval, base, change, changeInterval, resampled, valueResampled } = figuresOf(result);
  const stressed = (text: string): string => (text && isAlarming({ status }) ? `**${text}**` : text);
  const cells = [
    ...[result.testSet, result.label].map((name) => inertMarkdown(name, LONGEST_NAME)),
    result.utterances > 0 ? formatCount(result.utterances) : "",
    ...(report.baseline
      ? [base, stressed(value), stressed(change), `${changeInterval} ${resampled}`.trim()]
      : [stressed(value), `${interval} ${valueResampled}`.trim(), errorsOf(result)]),
    ...(showsTrends ? [trendCell(result)] : []),
    status ? `${SIGNS[status]} ${status}` : "",
  ];
  return tableLine(cells, report);
}

function explanationForms(explained: Explained, utterances: number[], { transcripts }: Report): Item["forms"] {
  const block = (lines: string[]): string => `${fenced(lines, "text")}\n`;
  const showsText = transcripts === "shown";
  return [
    ...utterances.map(
      (count) => () => block(explanationLines(explained, { utterances: count, listLines: 3, showsText }, CANVAS)),
    ),
    () => block(summaryLines(explained, CANVAS)),
  ];
}

/** The report for a pull request's comment or a job's summary. No string in it is trusted. */
export function renderMarkdown(report: Report, { title, metricsJson, notes = [], limit }: MarkdownOptions): string {
  const { main, rest } = explainedResults(report);
  const hiddenText = report.transcripts === "hidden" ? paragraphs([inertMarkdown(HIDDEN_TEXT)]) : "";
  const remarks = new Section("", "");
  const showsTrends = hasTrends(report);
  const table = new Section(tableHead(report, showsTrends), "\n");
  const findings = new Section("", "\n");
  const causes = new Section("", "");
  const slices = folded("Slices");
  const passes = folded("Checks that passed");
  const changes = folded("What changed", hiddenText);
  const errorsNow = folded("Where the errors are", hiddenText);
  const json = folded("metrics.json");

  let position = 0;
  const item = (section: Section, ...forms: Item["forms"]): Item => ({ section, position: position++, forms });
  const bullet = (section: Section, lead: string, text: string): Item =>
    item(section, () => `- ${lead} ${inertMarkdown(text)}\n`);
  const errors = errorsColumn(report.results);
  const rows = judgedResults(report)
    .map((judged) => ({
      ...item(table, () => tableRow(judged, report, errors.cell, showsTrends)),
      status: judged.status,
    }))
    .sort((a, b) => urgencyOf(a.status) - urgencyOf(b.status));
  const checks = byUrgency(report.checks).map(({ status, message }) =>
    bullet(status === "passed" ? passes : findings, `${SIGNS[status]} ${capitalised(status)}:`, message),
  );
  const lists = [
    checks.filter(({ section }) => section === findings),
    contextSentences(report).map((sentence) => item(remarks, () => paragraphs([inertMarkdown(sentence)]))),
    report.warnings.map((warning) => bullet(findings, "⚠️ Warning:", warning)),
  ];
  const jsonLines = (text: string): string[] => text.trimEnd().split(/\r?\n/);
  const results = urgentFirst(report);
  const depth = { utterances: 2, listLines: 2, showsText: report.transcripts === "shown" };
  const items = [
    ...rows.filter(isAlarming),
    ...lists.flatMap((list) => list.slice(0, FIRST_FEW)),
    ...rows.filter((row) => !isAlarming(row)),
    ...causeSentences(results, FIRST_FEW).map((sentence) => item(causes, () => paragraphs([inertMarkdown(sentence)]))),
    ...lists.flatMap((list) => list.slice(FIRST_FEW)),
    ...results
      .filter((result) => result.slices)
      .map((result) => item(slices, ...SLICES.map((most) => () => slicesInMarkdown(result, most)))),
    ...main.map((explained) => item(changes, ...explanationForms(explained, [main.length > 4 ? 2 : 5, 1], report))),
    ...checks.filter(({ section }) => section === passes),
    ...(metricsJson ? [item(json, () => `${fenced(jsonLines(metricsJson), "json")}\n`)] : []),
    ...results.flatMap((result) => {
      const lines = result.breakdown && !result.baseline ? breakdownLines(result, result.breakdown, depth, CANVAS) : [];
      return lines.length > 0 ? item(errorsNow, () => `${fenced(lines, "text")}\n`) : [];
    }),
    ...rest.map((explained) => item(changes, ...explanationForms(explained, [1], report))),
  ];

  const trusted = paragraphs(notes);
  const room = limit - bytesOf(trusted) - OMISSION_BYTES;
  const verdict = (longest: number): string =>
    `${heading(SIGNS[report.verdict], capitalised(report.verdict), title, longest)}: ${inertMarkdown(report.reason, longest)}\n\n`;
  const opening = shrunkToFit(verdict, 1000, room);
  const left = fill(items, room - bytesOf(opening));

  const leftOf = (...sections: Section[]): number => left.filter(({ section }) => sections.includes(section)).length;
  const failing = Math.max(0, rows.filter(isAlarming).length - table.size);
  const omissions = [
    leftOf(table) > 0 &&
      `${plural(leftOf(table), "table row")} (${failing ? formatCount(failing) : "none"} of them failing)`,
    leftOf(findings, passes, remarks) > 0 &&
      `${formatCount(leftOf(findings, passes, remarks))} of the checks and warnings`,
    leftOf(slices) > 0 && `the slices of ${plural(leftOf(slices), "result")}`,
    leftOf(causes, changes, errorsNow) > 0 && plural(leftOf(causes, changes, errorsNow), "explanation"),
    leftOf(json) > 0 && "`metrics.json`",
  ].filter(Boolean);
  const omitted = left.length > 0 ? `Left out to fit: ${omissions.join(", ")}. See \`report.json\`.\n\n` : "";
  return `${[opening, table, causes, remarks, findings, trusted, omitted, slices, changes, errorsNow, passes, json].join("").trimEnd()}\n`;
}

/** Stands in for the report of a run that broke, so that no earlier verdict stays up. */
export function renderBrokenMarkdown(
  message: string,
  { title, limit }: Pick<MarkdownOptions, "title" | "limit">,
): string {
  const write = (longest: number): string =>
    `${heading(SIGNS.failed, "Broken", title, longest)}: the run stopped, so nothing was judged.\n\n` +
    `${fenced(clipped(message, longest).split(/\r?\n/), "text")}\n`;
  return shrunkToFit(write, 10_000, limit);
}
