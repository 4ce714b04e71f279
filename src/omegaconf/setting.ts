import { withSlashes } from "../support/disk.js";
import type { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import type { Json } from "../support/json.js";
import { LIMITS } from "./limits.js";
import { pythonText } from "./scalars.js";
import { type ConfigNode, errorAt, isMandatory, isNull } from "./tree.js";

/** What the configs of one run share while they are resolved. */
export interface Resolution {
  host: Host;
  files: Set<string>;
  /** The settings whose values have been asked for. */
  used: Set<Setting>;
  /** The settings that are waiting for a value, outermost first. */
  pending: Setting[];
  depth: number;
  expansion: number;
}

/** One stage's config, in which its interpolations are looked up. */
export interface Scope {
  resolution: Resolution;
  /** The stem of the file that was passed. */
  selfName: string;
  /** The value of a string that holds `${...}`. */
  evaluate(setting: Setting, source: string): Setting;
  /** How to supply a top-level key that is not there. */
  remedyFor(key: string): string;
}

const COST_OF_A_VALUE = 16;

/** A value in its place in a config. It is resolved when it is read, so what is never read cannot fail. */
export class Setting {
  private target: Setting | undefined;
  private members: Map<string, Setting> | undefined;

  constructor(
    readonly node: ConfigNode,
    readonly scope: Scope,
    readonly parent?: Setting,
    readonly key = "",
  ) {}

  /** As `metrics[0].metric`. */
  get label(): string {
    if (!this.parent?.parent) return this.key;
    return this.parent.node.kind === "list" ? `${this.parent.label}[${this.key}]` : `${this.parent.label}.${this.key}`;
  }

  get top(): Setting {
    return this.parent?.top ?? this;
  }

  /** What the file says, in quotes, for a message. */
  get quoted(): string {
    const { node } = this.target ?? this;
    if (node.kind !== "scalar") return node.kind === "list" ? "a list" : "a mapping";
    return `"${node.written.length > 200 ? `${node.written.slice(0, 200)}...` : node.written}"`;
  }

  error(message: string): InputError {
    return errorAt(this.node.place, message);
  }

  /** Counts towards the limit on what interpolation may yield. */
  spend(characters: number): void {
    this.scope.resolution.expansion += characters + COST_OF_A_VALUE;
    if (this.scope.resolution.expansion > LIMITS.expansion) {
      throw this.error(`the config expands to more than ${LIMITS.expansion} characters.`);
    }
  }

  /** Runs a step that may need other settings, and refuses a cycle. */
  waitingFor<T>(step: () => T): T {
    const { pending } = this.scope.resolution;
    if (pending.includes(this)) {
      const cycle = [...pending.slice(pending.indexOf(this)), this].map(({ label }) => label);
      throw this.error(`the interpolations form a cycle: ${cycle.join(" -> ")}.`);
    }
    pending.push(this);
    try {
      return this.deeper(step);
    } finally {
      pending.pop();
    }
  }

  /** Runs a nested step, within a limit that keeps the stack from overflowing. */
  deeper<T>(step: () => T): T {
    const { resolution } = this.scope;
    if (resolution.depth >= LIMITS.chain) throw this.error(`interpolation goes more than ${LIMITS.chain} steps deep.`);
    resolution.depth++;
    try {
      return step();
    } finally {
      resolution.depth--;
    }
  }

  /** Itself, or what its interpolation stands for. */
  resolved(): Setting {
    const { node } = this;
    this.scope.resolution.used.add(this);
    if (isMandatory(node)) {
      throw this.error(
        `${this.label} is "???", a mandatory value. Set it, or pass the configs that do with --training_config and --inference_config.`,
      );
    }
    if (node.kind !== "scalar" || node.computed || typeof node.value !== "string" || !node.value.includes("${"))
      return this;
    this.target ??= this.waitingFor(() => this.scope.evaluate(this, node.written));
    return this.target;
  }

  /** The members of a mapping or a list, unresolved. Those of a config's top level include what it inherits. */
  children(): Map<string, Setting> {
    const self = this.resolved();
    const { node, scope } = self;
    self.members ??= new Map(
      [...(node.kind === "map" ? node.entries : node.kind === "list" ? node.items.entries() : [])].map(
        ([key, child]) => [String(key), new Setting(child, scope, self, String(key))],
      ),
    );
    return self.members;
  }

  /** A member, unless it is absent or null. */
  get(key: string): Setting | undefined {
    const child = this.children().get(key);
    return child && !isNull(child.resolved().node) ? child : undefined;
  }

  is(kind: ConfigNode["kind"]): boolean {
    return this.resolved().node.kind === kind;
  }

  items(): Setting[] {
    if (!this.is("list")) throw this.error(`${this.label} must be a list, each item starting with "- ".`);
    return [...this.children().values()];
  }

  entries(): Map<string, Setting> {
    if (!this.is("map")) throw this.error(`${this.label} must be a mapping, with lines such as "key: value".`);
    return this.children();
  }

  /** A name as it was typed: `007`, `1.10` and `no` stay what they look like. */
  text(): string {
    const { node } = this.resolved();
    if (node.kind !== "scalar") throw this.error(`${this.label} must be text, not ${this.quoted}.`);
    if (node.value === null || node.value === "") throw this.error(`${this.label} is empty.`);
    return node.computed ? pythonText(node.value) : node.written;
  }

  /** A path with forward slashes. */
  path(): string {
    const text = this.text();
    if (text.includes("${") || /\p{Cc}/u.test(text)) {
      throw this.error(`a backslash in ${this.label} was read as an escape. Write the path with /.`);
    }
    return withSlashes(text);
  }

  json(): Json {
    const self = this.resolved();
    const { node } = self;
    this.spend(node.kind === "scalar" && typeof node.value === "string" ? node.value.length : 0);
    if (node.kind === "scalar") return typeof node.value === "bigint" ? Number(node.value) : node.value;
    const members = self.waitingFor(() => [...self.children()].map(([key, child]) => [key, child.json()] as const));
    return node.kind === "list" ? members.map(([, value]) => value) : Object.fromEntries(members);
  }
}
