import { InputError } from "../../support/errors.js";
import { MOST_PHRASE_WORDS, PhraseMap } from "../phrases.js";
import { mixedTokens } from "../scripts.js";
import { tidyText } from "../tidy.js";
import { type Rule, readRules } from "./rules-file.js";

const TOKEN = mixedTokens();

type Clean = (text: string) => string;

function phrasesOf(rules: readonly Rule[], cleanBefore: Clean): PhraseMap<Rule> {
  const phrases = new PhraseMap<Rule>();
  for (const { from, to: written, origin } of rules) {
    const [words, to] = [tidyText(cleanBefore(from)).match(TOKEN) ?? [], tidyText(cleanBefore(written))];
    if (words.length > MOST_PHRASE_WORDS)
      throw new InputError(`${origin}: the phrase has more than the limit of ${MOST_PHRASE_WORDS} words. Shorten it.`);
    const other = phrases.set(words, { from, to, origin });
    if (other && other.to !== to)
      throw new InputError(`${origin}: ${other.origin} has another rule for the same words. Remove one of them.`);
  }
  return phrases;
}

/** One pass from the left, in which the longest phrase wins and a replacement is not read again. */
function apply(phrases: PhraseMap<Rule>, text: string): string {
  const words = text.match(TOKEN) ?? [];
  let result = "";
  let copied = 0;
  for (let index = 0, at = 0; index < words.length; ) {
    const found = phrases.at(words, index);
    const start = text.indexOf(words[index], at);
    for (const end = found?.end ?? index + 1; index < end; index++)
      at = text.indexOf(words[index], at) + words[index].length;
    if (!found) continue;
    result += text.slice(copied, start) + found.value.to;
    copied = at;
  }
  return copied === 0 ? text : tidyText(result + text.slice(copied));
}

/** The cleaner that a rules file describes. Its rules pass through `cleanBefore` first, as the text will have. */
export function loadRules(path: string, cleanBefore: Clean): Clean {
  const phrases = phrasesOf(readRules(path), cleanBefore);
  return (text) => apply(phrases, tidyText(text));
}
