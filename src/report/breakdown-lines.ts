import { pairText } from "../compare/explain/speakers.js";
import type { Breakdown, WorstUtterance } from "../run/stored/detail.js";
import type { Result } from "../run/stored/report.js";
import { formatCount, plural } from "../support/numbers.js";
import { oneLine } from "../text/log-text.js";
import { alignmentLines, visibleToken } from "./alignment-lines.js";
import type { Depth } from "./explanation-lines.js";
import { dueToLines, idLine, listLines, textLines, WIDEST_NAME } from "./explanation-lines.js";
import { errorAmount } from "./figures.js";
import type { Canvas } from "./text-layout.js";
import { fitted } from "./text-layout.js";
import { confusionWords, nameOf, rowsOf } from "./wording.js";

function figuresOfUtterance({ errors, tokens = 0, value }: WorstUtterance, result: Result): string {
  return errors === undefined
    ? `${value ?? ""}`
    : `${errorAmount(result, errors)} in ${plural(tokens, oneLine(result.rate?.unit ?? "token"))}`;
}

/** One system's confusions and worst utterances, for the terminal or a code block. None if nothing is wrong. */
export function breakdownLines(result: Result, breakdown: Breakdown, depth: Depth, canvas: Canvas): string[] {
  const { unit, faulty, worst, confusions } = breakdown;
  if (faulty === 0) return [];
  const share = `${formatCount(faulty)} of ${plural(result.utterances, rowsOf(result))}`;
  const items = confusions.map(
    ({ pair, count }) => `${confusionWords(pair, visibleToken).join("")} (${formatCount(count)})`,
  );
  return [
    `${canvas.paint("bold", fitted(nameOf(result), WIDEST_NAME))}: ${result.rate ? `errors in ${share}` : `${share} worse than the whole`}`,
    ...dueToLines(breakdown),
    ...listLines("Confusions", depth.showsText ? items : [], depth.listLines, canvas),
    ...worst.slice(0, depth.utterances).flatMap((utterance) => {
      const { id, alignment: after, cut, pairs } = utterance;
      const texts = pairs ? { paired: pairs.map(pairText).join(", ") } : utterance.texts;
      return [
        idLine(id, figuresOfUtterance(utterance, result), canvas),
        ...(depth.showsText
          ? [...alignmentLines({ after, cut }, unit, canvas, "hyp"), ...textLines(texts, canvas)]
          : []),
      ];
    }),
  ];
}
