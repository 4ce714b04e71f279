import { printable } from "../text/display.js";
import type { Report } from "./schema.js";

export interface TerminalStyle {
  colour: boolean;
  /** The terminal's width. */
  columns: number;
}

/** The report for standard output, without its warnings. */
export function renderTerminal(report: Report, _style: TerminalStyle): string {
  const rows = report.results.map(({ testSet, label, value }) => printable(`${testSet}  ${label}  ${value}`));
  return `${[`${report.verdict}: ${report.reason}`, ...rows].join("\n")}\n`;
}
