import { dirname } from "node:path";
import type * as Yaml from "yaml";
import { LIMITS } from "./limits.js";
import { plainScalar } from "./scalars.js";
import { type ConfigNode, errorAt, isNull, type MapNode, mapNode, type Position, type ScalarNode } from "./tree.js";

let library: typeof Yaml | undefined;

/** Loaded on first use, so that a run with no config does not pay for it. Planning is synchronous, hence `require`. */
function yaml(): typeof Yaml {
  library ??= require("yaml") as typeof Yaml;
  return library;
}

const TOO_DEEP = `values are nested more than ${LIMITS.nesting} deep.`;
const STANDARD_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

function explain(error: Yaml.YAMLError, line: string): string {
  if (/^ *\t/.test(line)) return "a tab indents this line. YAML is indented with spaces.";
  if (error.code === "BAD_DQ_ESCAPE") {
    return "a backslash inside double quotes starts an escape. Write the path with / or in single quotes.";
  }
  const hint = /[[{].*\$\{/.test(line.slice(0, 400)) ? ' Inside [ ] or { }, put "${...}" in quotes.' : "";
  return `not valid YAML. ${error.message.slice(0, 200)}.${hint}`;
}

/** Builds the tree, expanding aliases within the limits. */
class TreeBuilder {
  private readonly anchors = new Map<string, { node: ConfigNode; values: number; height: number }>();
  private values = 0;
  private deepest = 0;

  constructor(private readonly placeOf: (offset: number) => Position) {}

  /** A value stands where its key does, which is the line that a reader looks for. */
  build(source: Yaml.ParsedNode | null, depth: number, place: Position): ConfigNode {
    if (source && yaml().isAlias(source)) {
      const anchor = this.anchors.get(source.source);
      if (!anchor)
        throw errorAt(place, `*${source.source} names no earlier anchor. If it is a pattern, put it in quotes.`);
      this.count(anchor.values, depth + anchor.height, place);
      return anchor.node;
    }
    const [valuesBefore, deepestBefore] = [this.values, this.deepest];
    this.deepest = 0;
    this.count(1, depth, place);
    const node = this.convert(source, depth, place);
    if (source?.anchor) {
      this.anchors.set(source.anchor, { node, values: this.values - valuesBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private count(values: number, depth: number, place: Position): void {
    this.values += values;
    this.deepest = Math.max(this.deepest, depth);
    if (depth > LIMITS.nesting) throw errorAt(place, TOO_DEEP);
    if (this.values > LIMITS.values) {
      throw errorAt(place, `with its aliases expanded, the file has more than ${LIMITS.values} values.`);
    }
  }

  private convert(source: Yaml.ParsedNode | null, depth: number, place: Position): ConfigNode {
    if (source === null || yaml().isAlias(source)) return { kind: "scalar", place, value: null, written: "" };
    if (source.tag && !STANDARD_TAG.test(source.tag)) {
      throw errorAt(place, `the tag ${source.tag} is not supported. If it is text, put it in quotes.`);
    }
    if (yaml().isScalar(source)) return scalarNode(source, place);
    if (yaml().isMap(source)) return this.mapping(source, depth, place);
    const items = source.items.map((item) => this.build(item, depth + 1, this.placeOf(item.range[0])));
    return { kind: "list", place, items };
  }

  private mapping(source: Yaml.YAMLMap.Parsed, depth: number, place: Position): MapNode {
    const own = new Map<string, ConfigNode>();
    const shared: [string, ConfigNode][] = [];
    for (const pair of source.items) {
      const at = pair.key ? this.placeOf(pair.key.range[0]) : place;
      const key = this.build(pair.key, depth + 1, at);
      if (key.kind !== "scalar") throw errorAt(at, "a key must be a name, not a list or a mapping.");
      if (/^[\u00a0\u3000]/.test(key.written)) {
        throw errorAt(at, "a no-break space or a wide space indents this line. YAML is indented with plain spaces.");
      }
      const node = this.build(pair.value, depth + 1, at);
      const earlier = own.get(key.written);
      if (earlier) throw errorAt(at, `duplicate key "${key.written}"; the first is at ${earlier.place.origin}.`);
      if (key.written !== "<<") own.set(key.written, node);
      else {
        for (const other of node.kind === "list" ? node.items.toReversed() : [node]) {
          if (other.kind !== "map") throw errorAt(at, '"<<" takes a mapping or a list of mappings.');
          for (const entry of other.entries) shared.push(entry);
        }
      }
    }
    return mapNode(place, [...shared, ...own]);
  }
}

function scalarNode(source: Yaml.Scalar.Parsed, place: Position): ScalarNode {
  const written = source.source;
  const isTyped = source.tag ? !source.tag.endsWith(":str") : source.type === "PLAIN";
  const value = isTyped ? plainScalar(written) : written;
  const isFloat = source.tag?.endsWith(":float") && typeof value === "bigint";
  return { kind: "scalar", place, value: isFloat ? Number(value) : value, written };
}

/** The library's syntax tree, built a lexeme at a time so that a file past the limits is refused before it fills memory. */
function* syntaxOf(
  text: string,
  parser: Yaml.Parser,
  placeOf: (offset: number) => Position,
): Generator<Yaml.CST.Token> {
  let lexemes = 0;
  for (const lexeme of new (yaml().Lexer)().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    if (parser.stack.length > 2 * LIMITS.nesting) throw errorAt(placeOf(parser.offset), TOO_DEEP);
    if (++lexemes > LIMITS.lexemes) {
      throw errorAt(placeOf(parser.offset), `the file has more than ${LIMITS.lexemes} words, signs and spaces.`);
    }
  }
  yield* parser.end();
}

/** The library makes an `Error` for each fault. With their stacks, a file of nothing but faults takes half a gigabyte. */
function withoutStacks<T>(step: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return step();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** One YAML file, as OmegaConf loads it. */
export function parseYaml(text: string, path: string, shownAs: string): MapNode {
  const { Composer, LineCounter, Parser } = yaml();
  const lines = new LineCounter();
  lines.addNewLine(0);
  const folder = dirname(path);
  const placeOf = (offset: number): Position => ({ origin: `${shownAs}:${lines.linePos(offset).line}`, folder });
  // The library's own typing of scalars differs from OmegaConf's, and its check for duplicate keys is quadratic.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const documents = composer.compose(syntaxOf(text, new Parser(lines.addNewLine), placeOf));
  const [document, second] = withoutStacks(() => [documents.next().value, documents.next().value]);
  const error = document?.errors[0] ?? composer.streamInfo().errors[0];
  if (error) {
    // Such a line reads as plain text, and the parser stumbles only further on.
    const lookalike = text.search(/^[ -]*\w[\w.]*(:[\u00a0\u3000]|\uff1a)/m);
    if (lookalike >= 0 && lookalike <= error.pos[1]) {
      throw errorAt(placeOf(lookalike), 'a no-break space, a wide space or a wide colon stands where ": " should.');
    }
    const line = text.split("\n")[lines.linePos(error.pos[0]).line - 1] ?? "";
    throw errorAt(placeOf(error.pos[0]), explain(error, line));
  }
  if (second) throw errorAt(placeOf(second.range[0]), 'a second YAML document starts here. Remove the "---".');
  const place = placeOf(0);
  const top = new TreeBuilder(placeOf).build(document?.contents ?? null, 0, place);
  if (isNull(top)) return mapNode(place);
  if (top.kind !== "map") throw errorAt(place, 'a config must be a mapping, with lines such as "key: value".');
  return top;
}
