import { collapseSpaces, strip } from "../../text/whitespace.js";
import type { Refuse } from "./pairing.js";
import type { Side } from "./session-row.js";

const MOST_TOKENS = 2_000_000;

/** Python's `str.split()`. */
export function wordsOf(text: string): string[] {
  const spaced = strip(collapseSpaces(text));
  return spaced === "" ? [] : spaced.split(" ");
}

export function checkTokens(count: number, side: Side, refuse: Refuse): void {
  if (count > MOST_TOKENS) throw refuse(side, "this has more than the limit of 2,000,000 tokens. Split it into parts.");
}

/** Numbers the tokens of one row. */
export class Lexicon {
  private readonly ids = new Map<string, number>();
  /** By id. */
  readonly spellings: string[] = [];

  idOf(token: string): number {
    let id = this.ids.get(token);
    if (id === undefined) {
      id = this.spellings.push(token) - 1;
      this.ids.set(token, id);
    }
    return id;
  }

  idsOf(tokens: readonly string[]): Int32Array {
    const ids = new Int32Array(tokens.length);
    for (let at = 0; at < ids.length; at++) ids[at] = this.idOf(tokens[at]);
    return ids;
  }
}
