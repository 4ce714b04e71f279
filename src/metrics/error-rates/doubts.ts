import { formatCount, plural, roundHalfEven } from "../../support/numbers.js";
import type { Doubt } from "../metric.js";
import { exampleOf, type Tallies } from "../tallies.js";

/** What is known of the score besides the tallies. */
export interface Outcome {
  errors: number;
  size: number;
  /** What a message calls errors over size. */
  name: string;
  scoring: string;
}

const percent = (errors: number, size: number): string => roundHalfEven((100 * errors) / size, 2).toFixed(2);

/** The rate with so many more errors and tokens, if it would be reported otherwise. */
function movedTo({ errors, size }: Outcome, moreErrors: number, moreSize: number): string | undefined {
  if (size === 0 || size + moreSize <= 0) return undefined;
  const moved = percent(Math.max(0, errors + moreErrors), size + moreSize);
  return moved === percent(errors, size) ? undefined : moved;
}

/** The doubts that an error rate's tallies call for. Format 1 has no examples, and not the tallies that need `outcome`. */
export function doubtsFrom(tallies: Readonly<Tallies>, rowCount: number, outcome?: Outcome): Doubt[] {
  const sum = (name: string): number => tallies[name] ?? 0;
  const among = (name: string): string => {
    const id = exampleOf(tallies, name);
    const example = id === undefined ? "" : sum(name) === 1 ? ` (${id})` : ` (such as ${id})`;
    return `in ${formatCount(sum(name))} of ${plural(rowCount, "utterance")}${example}`;
  };
  const doubts: Doubt[] = [];
  const warn = (message: string): number => doubts.push({ message });

  if (sum("caseErrorRows") > 0 && sum("caseErrorRows") >= 0.3 * rowCount) {
    warn(
      `${among("caseErrorRows")} the first error is one letter in different case. Add \`clean_types: [basic]\` to fold it.`,
    );
  }
  if (2 * sum("unspacedRows") > rowCount && outcome?.errors !== 0) {
    warn(
      `${among("unspacedRows")} the text has few or no spaces, so whole phrases count as single words. Use CER or MixedErrorRate.`,
    );
  }
  if (outcome && movedTo(outcome, -sum("hanSpaceErrors"), -sum("hanSpaceSize"))) {
    warn(
      `${among("hanSpaceRows")} spaces within Chinese or Japanese count as characters. Set \`spaces: false\` to leave them out, as published results do.`,
    );
  }
  if (sum("markedRows") > 0 && sum("markedRows") >= 0.01 * rowCount) {
    warn(
      `${among("markedRows")} \`whisper_basic\` turns combining marks, such as vowel signs, into spaces. That splits words and hides errors. Use \`basic\`, unless you compare with Whisper's figures.`,
    );
  }
  if (sum("unknownPieces") > 0.05 * sum("pieces")) {
    const share = Math.round((100 * sum("unknownPieces")) / sum("pieces"));
    const where = sum("unknownPieceRows") > 0 ? `, ${among("unknownPieceRows")}` : "";
    doubts.push({
      message: `${share}% of the reference pieces are unknown to the SentencePiece model${where}, so the score is probably meaningless. Use a model of the text's case and language.`,
      tooGood: "always",
    });
  }
  const other = outcome && movedTo(outcome, sum("otherRulesErrors"), sum("otherRulesSize"));
  if (outcome && other) {
    const rules = outcome.scoring === "espnet" ? "standard" : "espnet";
    warn(
      `${among("otherRulesRows")} the text is empty, oddly spaced, not in NFC or marked to be ignored, so \`scoring: ${rules}\` would give ${outcome.name} ${other}, not ${percent(outcome.errors, outcome.size)}.`,
    );
  }
  return doubts;
}
