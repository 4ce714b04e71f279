import { tidy } from "../../text/tidy.js";
import type { TokenUnit } from "../../text/tokens.js";
import { strip } from "../../text/whitespace.js";
import { withoutIgnored } from "./ignored.js";
import type { AlignTokens } from "./pair-aligner.js";
import {
  eachSide,
  fillEmptyRows,
  jiwerSpaces,
  type Pair,
  type Rewrite,
  respace,
  rewritePair,
  type Spacing,
  type StringRewrite,
  singleSpaces,
} from "./preparation.js";

/** How a metric wants its text cut up. */
export interface Tokenising {
  unit: TokenUnit;
  clean: StringRewrite | undefined;
  /** Puts spaces between the tokens, or takes them out. */
  cut: Rewrite | undefined;
  /** Whether `cut` deals with Unicode forms itself. */
  cutNormalises: boolean;
}

export interface Prepared extends Pair {
  /** Both sides after the cleaners alone. */
  cleaned: Pair;
  /** The errors of rows that had to be aligned in order to be prepared. */
  aligned?: ReadonlyMap<number, Int32Array>;
}

/** One value of the `scoring` option. */
export interface ScoringRules {
  prepare(pair: Pair, how: Tokenising): Prepared;
  /** For other costs than 1, 1 and 1. */
  align?: AlignTokens;
}

export const cleanPair = (pair: Pair, { clean }: Tokenising): Pair => (clean ? rewritePair(pair, clean) : pair);

/** A spread would give objects of several shapes, and V8 would compile the scoring loop again for each. */
const prepared = ({ ref, hyp }: Pair, cleaned: Pair): Prepared => ({ ref, hyp, cleaned });

export const standard: ScoringRules = {
  prepare(pair: Pair, how: Tokenising): Prepared {
    const cleaned = cleanPair(withoutIgnored(pair), how);
    const spaced = eachSide(cleaned, (column) =>
      how.cutNormalises ? respace(column, singleSpaces) : tidy(column).column,
    );
    if (how.cut === undefined) return prepared(spaced, cleaned);
    return prepared(
      eachSide(rewritePair(spaced, how.cut), (column) => respace(column, singleSpaces)),
      cleaned,
    );
  },
};

export const espnetSpacing = (unit: TokenUnit): Spacing => (unit === "word" ? jiwerSpaces : strip);

export const espnet: ScoringRules = {
  prepare(pair: Pair, how: Tokenising): Prepared {
    const cleaned = cleanPair(pair, how);
    const cut = how.cut
      ? rewritePair(
          eachSide(cleaned, (column) => respace(column, strip)),
          how.cut,
        )
      : cleaned;
    const spacing = espnetSpacing(how.unit);
    return prepared(
      eachSide(cut, (column) => fillEmptyRows(respace(column, spacing))),
      cleaned,
    );
  },
};
