import { readFileSync, statSync } from "node:fs";
import { isMap, isScalar, isSeq, Lexer, LineCounter, type ParsedNode, Parser, parseDocument } from "yaml";
import { InputError } from "../../support/errors.js";
import { onFile } from "../../support/file-errors.js";
import { didYouMean } from "../../support/nearest.js";

const MOST_BYTES = 256 << 10;
/** Rules need three levels. The library would follow any number, until the stack is full. */
const MOST_LEVELS = 32;
const KEYS = ["replace", "drop"];
const FORM =
  "A rules file has `replace:` with lines such as `gonna: going to`, and `drop:` with a list such as `[um, uh]`.";

export interface Rule {
  from: string;
  /** Empty for words that are dropped. */
  to: string;
  /** The file and the line. */
  origin: string;
}

function textOf(path: string): string {
  if (onFile("read", path, () => statSync(path)).size > MOST_BYTES)
    throw new InputError(`${path} is larger than the limit of 256 KiB for a rules file. Split it into several.`);
  const bytes = onFile("read", path, () => readFileSync(path));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new InputError(`${path} is not UTF-8. Save it as UTF-8.`);
  }
}

function refuseDeepNesting(text: string, path: string): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MOST_LEVELS) throw new InputError(`${path} has lists within lists. ${FORM}`);
  }
}

/** What YAML would read as no value. `{1,000: x}` and `{ok:okay}` have such keys, so it cannot mean "drop". */
const isUnset = (node: ParsedNode | null): boolean =>
  node === null || (isScalar(node) && node.type === "PLAIN" && /^(|~|null)$/.test(String(node.value)));

/** The rules of a YAML file. Its messages quote no rule, since rules are made of a transcript's words. */
export function readRules(path: string): Rule[] {
  const text = textOf(path);
  refuseDeepNesting(text, path);
  const lineCounter = new LineCounter();
  // Every scalar stays text: `no`, `007` and `1.10` are words here. The library's check of keys is quadratic.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter };
  const { contents, errors, warnings } = parseDocument(text, options);
  const originAt = (offset: number): string => `${path}:${lineCounter.linePos(offset).line}`;
  const refusal = (node: ParsedNode, problem: string): InputError =>
    new InputError(`${originAt(node.range[0])}: ${problem}`);
  for (const { pos, code, message } of [...errors, ...warnings]) {
    const remedy =
      code === "TAB_AS_INDENT" ? "Indent with spaces, not tabs." : `${FORM} Put text with other signs in quotes.`;
    const start = `${originAt(pos[0])}: not valid YAML.`;
    throw new InputError(`${start} ${message.slice(0, 200)}. ${remedy}`, { withoutTranscripts: `${start} ${remedy}` });
  }

  const wordsOf = (node: ParsedNode): string => {
    if (isScalar(node)) return String(node.value);
    throw refusal(
      node,
      'a word or a phrase is expected here. Put text with brackets or signs in quotes, as "[noise]".',
    );
  };
  const rule = (from: ParsedNode, to: string): Rule => {
    if (wordsOf(from).trim() === "") throw refusal(from, "this rule names no word. Remove it.");
    return { from: wordsOf(from), to, origin: originAt(from.range[0]) };
  };
  const replacement = (from: ParsedNode, to: ParsedNode | null): Rule => {
    if (to && !isUnset(to)) return rule(from, wordsOf(to));
    throw refusal(from, "this word has no replacement. Write `word: replacement`, or list it under `drop:`.");
  };

  if (contents && !isMap(contents)) throw refusal(contents, `this is no list of rules. ${FORM}`);
  const rules = (contents?.items ?? []).flatMap(({ key, value }) => {
    const name = wordsOf(key);
    if (!KEYS.includes(name)) throw refusal(key, `this key is unknown.${didYouMean(name, KEYS)} ${FORM}`);
    if (isUnset(value)) return [];
    if (name === "replace" && isMap(value)) return value.items.map((pair) => replacement(pair.key, pair.value));
    if (name === "drop" && isSeq(value)) return value.items.map((item) => rule(item, ""));
    throw refusal(key, `\`${name}:\` has the wrong form. ${FORM}`);
  });
  if (rules.length === 0) throw new InputError(`${path} holds no rules. ${FORM}`);
  return rules;
}
