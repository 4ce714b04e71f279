import { pathFrom } from "../support/disk.js";
import type { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";
import { type Expression, parseArgument, parseInterpolation } from "./interpolation.js";
import { readText } from "./read-text.js";

import { pythonText, type Scalar } from "./scalars.js";
import { Setting } from "./setting.js";
import { type ConfigNode, isMandatory, isNull, mapNode } from "./tree.js";

const RESOLVERS = ["oc.env", "oc.select", "oc.decode", "self_name", "load_line", "config_path"];

/** Where a search for a key stopped. */
interface Miss {
  within: Setting;
  key: string;
}

/** The evaluation of one setting's `${...}`. */
class Evaluation {
  constructor(
    private readonly setting: Setting,
    private readonly source: string,
  ) {}

  readonly refuse = (problem: string): InputError =>
    this.setting.error(
      `cannot resolve ${this.setting.label}, ${this.setting.quoted}: ${problem}${/[.?]$/.test(problem) ? "" : "."}`,
    );

  valueOf(expression: Expression): Setting {
    this.setting.spend(0);
    return this.setting.deeper(() => this.compute(expression));
  }

  private compute(expression: Expression): Setting {
    const { place } = this.setting.node;
    switch (expression.type) {
      case "value":
        return this.scalar(expression.value);
      case "text":
        return this.scalar(expression.parts.map((part) => this.textOf(this.valueOf(part).node)).join(""));
      case "key":
        return this.lookUp(this.nameOf(expression.parts));
      case "call":
        return this.call(this.nameOf(expression.name), expression.args);
      case "list":
        return this.made({ kind: "list", place, items: expression.items.map((item) => this.valueOf(item).node) });
      case "map":
        // Messages quote keys, so none may come from the environment.
        if (expression.entries.some(([key]) => !this.source.includes(key)))
          throw this.refuse("a mapping's keys must be written out");
        return this.made(
          mapNode(
            place,
            expression.entries.map(([key, item]) => [key, this.valueOf(item).node]),
          ),
        );
    }
  }

  private made(node: ConfigNode): Setting {
    return new Setting(node, this.setting.scope, this.setting.parent, this.setting.key);
  }

  private scalar(value: Scalar): Setting {
    return this.made({ kind: "scalar", place: this.setting.node.place, value, written: this.source, computed: true });
  }

  private textOf(node: ConfigNode, isMember = false): string {
    const text = node.kind === "scalar" ? pythonText(node.value) : "";
    this.setting.spend(text.length);
    if (node.kind === "scalar") return isMember && typeof node.value === "string" ? `'${text}'` : text;
    if (node.kind === "map") throw this.refuse("a mapping cannot be part of a text");
    const items = this.setting.deeper(() => node.items.map((item) => this.textOf(item, true)));
    return `[${items.join(", ")}]`;
  }

  private stringOf(value: Setting | undefined, what: string): string {
    if (value?.node.kind !== "scalar" || typeof value.node.value !== "string")
      throw this.refuse(`${what} must be text`);
    this.setting.spend(value.node.value.length);
    return value.node.value;
  }

  private nameOf(parts: Expression[]): string {
    return parts.map((part) => this.stringOf(this.valueOf(part), "a key")).join("");
  }

  /** A part of a message. One that the file does not show may be a secret from the environment. */
  private shown(name: string): string {
    return this.source.includes(name) ? ` ${name}` : "";
  }

  private find(path: string): Setting | Miss {
    const dots = /^\.*/.exec(path)?.[0].length ?? 0;
    let found: Setting | undefined = dots === 0 ? this.setting.top : this.setting;
    for (let up = 0; up < dots; up++) found = found?.parent;
    if (!found) throw this.refuse("its dots lead above the top of the config");
    for (const key of path.match(/[^.[\]]+/g) ?? []) {
      const next: Setting | undefined = isMandatory(found.node) ? undefined : found.children().get(key);
      if (!next) return { within: found, key };
      found = next;
    }
    return found;
  }

  private lookUp(path: string): Setting {
    const found = this.find(path);
    if (found instanceof Setting) return found.resolved();
    const { within, key } = found;
    const remedy = within.parent ? "" : within.scope.remedyFor(key);
    const nearest = remedy && key.startsWith("exp_") ? "" : didYouMean(key.slice(0, 200), within.children().keys());
    throw this.refuse(`Missing key${this.shown(key)}${within.parent ? ` in ${within.label}` : ""}.${nearest}${remedy}`);
  }

  private call(name: string, expressions: Expression[]): Setting {
    const { scope, node } = this.setting;
    if (!RESOLVERS.includes(name)) {
      const hint = didYouMean(name, RESOLVERS) || ` There are ${RESOLVERS.join(", ")}.`;
      throw this.refuse(`unknown resolver${this.shown(name)}.${hint}`);
    }
    if (name === "self_name") return this.scalar(scope.selfName);
    const [first, fallback, extra] = expressions.map((expression) => this.valueOf(expression));
    if (extra || (fallback && name !== "oc.env" && name !== "oc.select"))
      throw this.refuse(`${name} has too many arguments`);
    if (name === "oc.decode" && first && isNull(first.node)) return first;
    const argument = this.stringOf(first, `the argument of ${name}`);
    if (name === "oc.env") return this.variable(argument, fallback);
    if (name === "oc.decode") return this.valueOf(parseArgument(argument, this.refuse));
    if (name === "config_path") return this.scalar(pathFrom(node.place.folder, argument));
    if (name === "load_line") return this.lines(argument, expressions.every(isLiteral));
    const found = this.find(argument);
    return found instanceof Setting && !isMandatory(found.node) ? found.resolved() : (fallback ?? this.scalar(null));
  }

  private variable(name: string, fallback: Setting | undefined): Setting {
    const value = this.setting.scope.resolution.host.redactor.variable(name);
    if (value !== undefined) return this.scalar(value);
    if (!fallback) {
      throw this.refuse(
        `the environment variable${this.shown(name)} is not set. Set it, or add a default after a comma.`,
      );
    }
    return isNull(fallback.node) ? fallback : this.scalar(this.textOf(fallback.node));
  }

  /** As upstream, a literal path starts at the config's folder and a computed one at the recipe root. */
  private lines(typed: string, literal: boolean): Setting {
    const { host, files } = this.setting.scope.resolution;
    const { place } = this.setting.node;
    const path = pathFrom(literal ? place.folder : host.root, typed);
    const text = readText(path, host.root, place.origin);
    files.add(path);
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    this.setting.spend(text.length + lines.length * 8);
    return this.made({ kind: "list", place, items: lines.map((line) => this.scalar(line.trim()).node) });
  }
}

function isLiteral(expression: Expression): boolean {
  return expression.type === "value" || (expression.type === "text" && expression.parts.every(isLiteral));
}

/** The value of a setting whose string holds `${...}`. */
export function evaluate(setting: Setting, source: string): Setting {
  setting.spend(source.length);
  const evaluation = new Evaluation(setting, source);
  return evaluation.valueOf(parseInterpolation(source, evaluation.refuse));
}
