import type { ChangedUtterance, Explanation, Result } from "../run/stored/report.js";
import { formatCount, plural } from "../support/numbers.js";
import { displayWidth } from "../text/display.js";
import { oneLine } from "../text/log-text.js";
import { alignmentLines, visibleToken } from "./alignment-lines.js";
import { errorAmount, figuresOf, signedCount } from "./figures.js";
import { type Canvas, fitted } from "./text-layout.js";
import { confusionWords, type Explained, errorChanges, nameOf, rowsOf, utteranceChanges } from "./wording.js";

export const WIDEST_NAME = 48;

/** How much of an explanation to give. */
export interface Depth {
  utterances: number;
  /** For each of the lists of confusions and speakers. */
  listLines: number;
  showsText: boolean;
}

/** As many items as fit on so many lines. */
export function listLines(heading: string, items: string[], most: number, { columns, paint }: Canvas): string[] {
  const margin = "  Confusions  ".length;
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}, ${item}`;
    if (lines.length > 0 && margin + displayWidth(longer) <= columns) lines[lines.length - 1] = longer;
    else if (lines.length < most) lines.push(item);
    else break;
  }
  return lines.map((line, index) => paint("dim", `  ${index === 0 ? heading : ""}`.padEnd(margin)) + line);
}

function confusionItem({ pair, before, after }: Explanation["confusions"][number]): string {
  return `${confusionWords(pair, visibleToken).join("")} (${before === undefined ? `${formatCount(after)} now` : signedCount(after - before)})`;
}

const speakerItem = ({ name, before, after }: Explanation["speakers"][number]): string =>
  `${fitted(name, WIDEST_NAME)} (${before.toFixed(2)} → ${after.toFixed(2)})`;

/** What moved in one result, in a line, or two on a narrow canvas. */
export function summaryLines({ result, explanation }: Explained, { columns, paint }: Canvas): string[] {
  const name = `${fitted(nameOf(result), WIDEST_NAME)} ${figuresOf(result).change}`;
  const [errors, utterances] = [oneLine(errorChanges(explanation)), utteranceChanges(explanation, rowsOf(result))];
  const opening = `${paint("bold", name)}: ${utterances}`;
  if (errors === "") return [opening];
  const isShort = displayWidth(`${name}: ${utterances}; ${errors}`) <= columns;
  return isShort ? [`${opening}; ${errors}`] : [opening, `  ${errors}`];
}

/** How one utterance changed: in errors, or in its own score. */
function changeOf(
  { tokens = 0, errorsBefore = 0, errorsAfter, valueBefore, valueAfter }: ChangedUtterance,
  result: Result,
): string {
  if (errorsAfter !== undefined)
    return `${formatCount(errorsBefore)} → ${errorAmount(result, errorsAfter)} in ${plural(tokens, oneLine(result.rate?.unit ?? "token"))}`;
  return valueBefore === undefined || valueAfter === undefined ? "" : `${valueBefore} → ${valueAfter}`;
}

export function textLines(texts: Record<string, string | undefined> = {}, { columns, paint }: Canvas): string[] {
  return Object.entries(texts).flatMap(([side, text]) =>
    text === undefined
      ? []
      : `    ${paint("dim", side)}  ${fitted(text, Math.max(16, columns - `    ${side}  `.length))}`,
  );
}

/** An utterance's id, with its figures beside it. */
export const idLine = (id: string, figures: string, { columns, paint }: Canvas): string =>
  `  ${fitted(id, Math.max(24, columns - figures.length - 4))}  ${paint("dim", figures)}`;

export const dueToLines = (breakdown: Result["breakdown"]): string[] =>
  (breakdown?.dueTo ?? []).map(
    ({ name, errors, share }) => `  ${share}% of the errors (${formatCount(errors)}) are due to ${oneLine(name)}`,
  );

export function explanationLines(explained: Explained, depth: Depth, canvas: Canvas): string[] {
  const { unit, worst, confusions, speakers } = explained.explanation;
  return [
    ...summaryLines(explained, canvas),
    ...dueToLines(explained.result.breakdown),
    ...listLines("Confusions", depth.showsText ? confusions.map(confusionItem) : [], depth.listLines, canvas),
    ...listLines("Speakers", speakers.map(speakerItem), depth.listLines, canvas),
    ...worst
      .slice(0, depth.utterances)
      .flatMap((utterance) => [
        idLine(utterance.id, changeOf(utterance, explained.result), canvas),
        ...(depth.showsText ? [...alignmentLines(utterance, unit, canvas), ...textLines(utterance.texts, canvas)] : []),
      ]),
  ];
}
