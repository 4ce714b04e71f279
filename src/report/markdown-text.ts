import { unicodePattern } from "../support/pattern.js";
import { clipped } from "../text/display.js";
import { oneLine } from "../text/log-text.js";

// GitHub finds mentions, references, emoji codes and math after it has parsed the Markdown, so a backslash or an
// entity does not stop them. Only code is left alone. Hence whatever is not an ordinary word is set as code.

const LONGEST = 1000;
const WORD_OR_NUMBER = unicodePattern(
  String.raw`^(?:\p{L}[\p{L}\p{M}]*(?:['-]\p{L}[\p{L}\p{M}]*)*|[+-]?\d+(?:[.,]\d+)*%?)$`,
);
/** Messages put settings between backticks, and those stay in one piece. */
const WORDS = /`[^` ][^`]*`[.,;:)]?(?= |$)|[^ ]+/g;
const COMMIT_HASH = /[\da-f]{7}/i;
const LIST_MARKER = /^(\d+)([.)])(?= |$)/;

/** Comments are found by a marker in their source, so even code must not hold one. */
const withoutMarkers = (text: string): string => text.replaceAll("<!--", "<! --").replaceAll("-->", "-- >");

/** Backticks become look-alikes, and so do bars: no way to escape them holds both in and out of a table. */
const asCode = (text: string): string => `\`${text.replaceAll("`", "ˋ").replaceAll("|", "¦")}\``;

function inertWord(word: string): string {
  const [, opening, core, closing] = /^(\(?)(.*?)([.,;:)]{0,3})$/s.exec(word) ?? [];
  if (WORD_OR_NUMBER().test(core) && !COMMIT_HASH.test(core)) return word;
  return core === "" ? asCode(word) : opening + asCode(core.replace(/^`([^`]+)`$/, "$1")) + closing;
}

/** Any text as one line that shows as text, in a paragraph, a heading, a list item or a table cell. */
export function inertMarkdown(text: string, longest: number = LONGEST): string {
  const line = withoutMarkers(oneLine(clipped(text, longest).replace(/\s+/g, " ")));
  return (line.match(WORDS) ?? []).map(inertWord).join(" ").replace(LIST_MARKER, "`$1`$2").replaceAll("` `", " ");
}

/** Lines as a code block. Parsers cap a fence's length, so no fence outdoes every run of backticks: those are replaced. */
export function fenced(lines: string[], language: "text" | "json" | "yaml"): string {
  const code = withoutMarkers(lines.map(oneLine).join("\n")).replace(/`{3,}/g, (run) => "ˋ".repeat(run.length));
  return `\`\`\`${language}\n${code.toWellFormed()}\n\`\`\``;
}

/** A table from cells that are Markdown already. The first column has names, and the others figures. */
export function markdownTable(headings: string[], rows: string[][]): string[] {
  const rules = headings.map((_, column) => (column === 0 ? "---" : "--:"));
  return [headings, rules, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
}
