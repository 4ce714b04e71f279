import { CLOSE, OPEN, OR } from "../../align/alternation.js";

const MARKERS: Record<string, number> = { "{": OPEN, "/": OR, "}": CLOSE };
const MOST_NESTED = 30;

/** Splits a reference into markers and the stretches of text between them. */
export function parseAlternations(text: string, refuse: (reason: string) => Error): (string | number)[] {
  const parts: (string | number)[] = [];
  let depth = 0;
  let stretch = "";
  for (const piece of text.split(/([{/}])/)) {
    if (!Object.hasOwn(MARKERS, piece) || (piece === "/" && depth === 0)) {
      stretch += piece;
      continue;
    }
    if (piece === "}" && depth === 0) throw refuse("a } has no { before it");
    if (piece === "{" && stretch.slice(-1).trim() !== "") throw refuse("a { stands inside a word");
    if (piece !== "{" && stretch.trim() === "" && parts.at(-1) !== CLOSE) throw refuse("a branch is empty");
    depth += piece === "{" ? 1 : piece === "}" ? -1 : 0;
    if (depth > MOST_NESTED) throw refuse(`it is nested more than ${MOST_NESTED} deep`);
    parts.push(stretch, MARKERS[piece]);
    stretch = "";
  }
  if (depth > 0) throw refuse("a { is not closed");
  return [...parts, stretch];
}
