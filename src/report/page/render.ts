import { PAGE_MARK } from "../../config/layout.js";
import type { Run } from "../../measure/run.js";
import type { Report } from "../schema.js";
import { renderTerminal } from "../terminal.js";

export interface PageInput {
  report: Report;
  run: Run;
  baseline: Run | undefined;
}

export function renderPage({ report }: PageInput): string {
  const text = renderTerminal(report, { colour: false, columns: 120 }).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<!doctype html><meta charset="utf-8">${PAGE_MARK}<pre>${text}</pre>\n`;
}
