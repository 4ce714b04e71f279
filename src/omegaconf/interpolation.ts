import { LIMITS } from "./limits.js";
import { argumentScalar, type Scalar } from "./scalars.js";

/** A parsed string of OmegaConf's interpolation language. */
export type Expression =
  | { type: "value"; value: Scalar }
  | { type: "text"; parts: Expression[] }
  | { type: "key"; parts: Expression[] }
  | { type: "call"; name: Expression[]; args: Expression[] }
  | { type: "list"; items: Expression[] }
  | { type: "map"; entries: [string, Expression][] };

type Refuse = (problem: string) => Error;

const SPACE = /[ \t]*/y;
const KEY = /[^\\{}()[\]:. \t'"]+/y;
const PLAIN = /[^\\$'"]+|[$'"]/y;
const UNQUOTED = /\\[\\()[\]{}:=, \t]|[\w/\\+.%*@?|:-]|\$(?!\{)/y;

const value = (scalar: Scalar): Expression => ({ type: "value", value: scalar });

/** A lone interpolation keeps its type; anything more is text. */
function joined(parts: Expression[]): Expression {
  const [only] = parts;
  return only && parts.length === 1 ? only : { type: "text", parts };
}

class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly refuse: Refuse,
  ) {}

  /** Text up to the closing quote or, with none, to the end. Backslashes escape only `${` and that quote. */
  text(quote?: string): Expression[] {
    const parts: Expression[] = [];
    while (quote ? !this.skip(quote) : this.at < this.source.length) {
      const backslashes = this.take(/\\*/y);
      const escaped = this.sees("${") ? "${" : quote && this.sees(quote) ? quote : undefined;
      if (backslashes) {
        const kept = escaped ? backslashes.slice(0, backslashes.length >> 1) : backslashes;
        parts.push(value(escaped && backslashes.length % 2 === 1 && this.skip(escaped) ? kept + escaped : kept));
      } else if (escaped) parts.push(this.interpolation());
      else parts.push(value(this.take(PLAIN) || this.expected(`a closing ${quote}`)));
    }
    return parts;
  }

  element(): Expression {
    const quote = this.take(/['"]/y);
    if (quote) return { type: "text", parts: this.text(quote) };
    if (this.skip("[")) return { type: "list", items: this.nested(() => this.sequence("]", () => this.argument())) };
    if (this.skip("{")) return { type: "map", entries: this.nested(() => this.sequence("}", () => this.entry())) };
    return this.unquoted();
  }

  end(): void {
    if (this.at < this.source.length) this.expected("the end");
  }

  private interpolation(): Expression {
    return this.nested(() => {
      this.take(/\$\{[ \t]*/y);
      const parts = [value(this.take(/\.*/y))];
      if (!this.sees("[")) parts.push(this.keyPart());
      for (let mark = this.take(/[.[]/y); mark; mark = this.take(/[.[]/y)) {
        parts.push(value(mark), this.keyPart());
        if (mark === "[") parts.push(value(this.take(/\]/y) || this.expected('"]"')));
      }
      this.take(SPACE);
      if (this.skip(":")) return { type: "call", name: parts, args: this.sequence("}", () => this.argument()) };
      return this.skip("}") ? { type: "key", parts } : this.expected('"}"');
    });
  }

  private keyPart(): Expression {
    return this.sees("${") ? this.interpolation() : value(this.take(KEY) || this.expected("a key"));
  }

  private sequence<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    this.take(SPACE);
    if (this.skip(closer)) return items;
    do {
      this.take(SPACE);
      items.push(item());
      this.take(SPACE);
    } while (this.skip(","));
    return this.skip(closer) ? items : this.expected(`"${closer}" (an argument with other signs needs quotes)`);
  }

  private argument(): Expression {
    return /[,\]}]/.test(this.source.charAt(this.at)) ? value("") : this.element();
  }

  private entry(): [string, Expression] {
    const key = this.take(/[\w/+.$%*@?|-]+/y) || this.expected("a key");
    if (!this.take(/[ \t]*:[ \t]*/y)) this.expected('":"');
    return [key, this.element()];
  }

  private unquoted(): Expression {
    const start = this.at;
    const parts: Expression[] = [];
    let end = start;
    for (let space = ""; ; space = this.take(SPACE)) {
      const piece = this.take(UNQUOTED);
      if (!piece && !this.sees("${")) break;
      if (space) parts.push(value(space));
      parts.push(piece ? value(piece.slice(-1)) : this.interpolation());
      end = this.at;
    }
    if (parts.length === 0) this.expected("a value");
    const typed = argumentScalar(this.source.slice(start, end));
    return typeof typed === "string" ? joined(parts) : value(typed);
  }

  private nested<T>(parse: () => T): T {
    if (++this.depth > LIMITS.nesting) throw this.refuse(`it is nested more than ${LIMITS.nesting} deep`);
    const result = parse();
    this.depth--;
    return result;
  }

  private sees(text: string): boolean {
    return this.source.startsWith(text, this.at);
  }

  private skip(text: string): boolean {
    const seen = this.sees(text);
    if (seen) this.at += text.length;
    return seen;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.source)?.[0] ?? "";
    this.at += taken.length;
    return taken;
  }

  private expected(what: string): never {
    throw this.refuse(`expected ${what} at character ${this.at + 1}`);
  }
}

/** A config's string, which may hold `${...}`. */
export function parseInterpolation(source: string, refuse: Refuse): Expression {
  return joined(new Parser(source, refuse).text());
}

/** A string in the form of a resolver's argument, as `oc.decode` reads it. */
export function parseArgument(source: string, refuse: Refuse): Expression {
  const parser = new Parser(source, refuse);
  const element = parser.element();
  parser.end();
  return element;
}
