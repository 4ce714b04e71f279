import { CLOSE, NOTHING, OPEN, OR } from "../../align/alternation.js";
import type { WordRules } from "../../align/sclite-networks.js";
import type { MarkedSegment } from "../../inputs/segments/session.js";
import { parseAlternations } from "../error-rates/alternations.js";
import { NO_WORD, wordsIn } from "../error-rates/sclite-words.js";
import type { Cleaning } from "./options.js";
import { Lexicon } from "./tokens.js";

const opensBranch = (token: number | undefined): boolean => token === OPEN || token === OR;

/** sclite also reads the mark without its underscores, which is how some filters leave it. */
const IGNORE = /ignore_time_segment_in_scoring|ignoretimesegmentinscoring/i;

export const isIgnored = ({ words = "" }: MarkedSegment): boolean => IGNORE.test(words);

export interface Markup {
  /** sclite's -D. */
  optional_words: boolean;
  /** sclite's -F. */
  fragments: boolean;
}

const inParentheses = (word: string): boolean => word.length > 2 && word.startsWith("(") && word.endsWith(")");
const isFragment = (word: string): boolean => word.length > 1 && (word.startsWith("-") || word.endsWith("-"));

/** A word that is cut at both ends counts as cut at its start. */
const completes = (fragment: string, word: string): boolean =>
  fragment.startsWith("-") ? word.endsWith(fragment.slice(1)) : word.startsWith(fragment.slice(0, -1));

/** Turns the text of one recording into tokens and alternation markers, and says which tokens match. */
export class ScliteWords implements WordRules {
  private readonly written = new Lexicon();
  /** The words without the parentheses that make them optional. */
  private readonly bare = new Lexicon();
  /** For each written word. */
  private readonly bareIds: number[] = [];
  private readonly optional: boolean[] = [];
  private readonly cut: boolean[] = [];

  constructor(
    private readonly markup: Markup,
    private readonly cleaning: Cleaning,
  ) {}

  isOptional(token: number): boolean {
    return this.optional[token];
  }

  matches(ref: number, hyp: number): boolean {
    const { bareIds, cut } = this;
    if (!cut[ref] && !cut[hyp]) return bareIds[ref] === bareIds[hyp];
    const [refWord, hypWord] = [this.bare.spellings[bareIds[ref]], this.bare.spellings[bareIds[hyp]]];
    return cut[ref] ? completes(refWord, hypWord) : completes(hypWord, refWord);
  }

  /** Whether a token is a word that matches only itself, and costs the usual to leave out. */
  isOrdinary(token: number): boolean {
    return token >= 0 && !this.optional[token] && !this.cut[token];
  }

  /** Adds the tokens of a text that has no alternation. */
  addWords(text: string, tokens: number[]): void {
    for (const word of wordsIn(this.cleaning.isNone ? text : this.cleaned(text))) {
      tokens.push(word === NO_WORD ? NOTHING : this.idOf(word));
    }
  }

  addAlternatives(branches: readonly string[], tokens: number[]): void {
    for (const [at, branch] of branches.entries()) {
      const length = tokens.push(at === 0 ? OPEN : OR);
      this.addWords(branch, tokens);
      if (tokens.length === length) tokens.push(NOTHING);
    }
    if (branches.length > 0) tokens.push(CLOSE);
  }

  /** The tokens of a reference, with the markers of its alternations. */
  reference(text: string, refuse: (reason: string) => Error): number[] {
    const tokens: number[] = [];
    for (const part of parseAlternations(text, refuse)) {
      if (typeof part === "string") this.addWords(part, tokens);
      // A cleaner may take all of a branch.
      else if (part !== OPEN && opensBranch(tokens.at(-1))) tokens.push(NOTHING, part);
      else tokens.push(part);
    }
    return tokens;
  }

  private idOf(word: string): number {
    const id = this.written.idOf(word);
    if (id === this.bareIds.length) {
      const { bare, isOptional, isCut } = this.read(word);
      this.bareIds.push(this.bare.idOf(bare));
      this.optional.push(isOptional);
      this.cut.push(isCut);
    }
    return id;
  }

  private read(word: string): { bare: string; isOptional: boolean; isCut: boolean } {
    const isOptional = this.markup.optional_words && inParentheses(word);
    const bare = isOptional ? word.slice(1, -1) : word;
    return { bare, isOptional, isCut: this.markup.fragments && isFragment(bare) };
  }

  /** Cleaners take markup for punctuation, so they see the stretches between marked words, and the inside of those. */
  private cleaned(text: string): string {
    const parts: string[] = [];
    const stretch: string[] = [];
    const endStretch = (): number => parts.push(this.cleaning.apply(stretch.splice(0).join(" ")));
    for (const word of text.split(/\s+/)) {
      const { bare, isOptional, isCut } = this.read(word);
      if (!isOptional && !isCut && word !== NO_WORD) {
        stretch.push(word);
        continue;
      }
      endStretch();
      const [before, after] = isCut ? (bare.startsWith("-") ? ["-", ""] : ["", "-"]) : ["", ""];
      const inside =
        word === NO_WORD ? word : this.cleaning.apply(bare.slice(before.length, bare.length - after.length)).trim();
      const words = inside === "" ? [] : `${before}${inside}${after}`.split(/\s+/);
      for (const each of words) parts.push(isOptional ? `(${each})` : each);
    }
    endStretch();
    return parts.join(" ");
  }
}
