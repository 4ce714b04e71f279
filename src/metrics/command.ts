import * as z from "zod/mini";
import { oneOf } from "../support/choice.js";
import { InputError } from "../support/errors.js";
import { own } from "../support/records.js";
import { BaseMetric } from "./base-metric.js";
import { checkScores, type Scores } from "./contract.js";
import { contractError } from "./errors.js";
import type { Role } from "./field.js";
import { Field, type FieldKind, KINDS, ROLES } from "./field.js";
import type { InputPaths } from "./metric.js";
import { readOptions } from "./options.js";
import { checkBinding } from "./runner.js";

export interface CommandOptions {
  /** The program and its arguments, in which `{ref}` and the like stand for the inputs' paths. */
  command: readonly (string | number)[];
  /** The names of the inputs, or a kind for each. In a config, those under the entry's `inputs:` by default. */
  inputs?: readonly string[] | Record<string, FieldKind>;
  /** Which inputs are the system's, where that is not just `hyp`, as in `{ pred: "system" }`. */
  roles?: Record<string, Role>;
  /** The names of the outputs, or for each which way is better. */
  outputs: readonly string[] | Record<string, "higher" | "lower">;
  /** In seconds. */
  timeout?: number;
  /** Where the program runs. In a config, the recipe root by default. */
  cwd?: string;
}

const names = z.array(z.string());
const COMMAND = "must be a list: the program, then its arguments, as in [python, pesq.py, '{ref}', '{hyp}'].";
const TIMEOUT = "must be a number of seconds, up to a million.";
const OPTIONS = {
  command: z.array(z.union([z.string(), z.number()], COMMAND), COMMAND).check(z.minLength(1, COMMAND)),
  inputs: z.optional(
    z.union(
      [names, z.record(z.string(), oneOf(Object.keys(KINDS) as FieldKind[]))],
      "must list the inputs' names, or give each a kind, as in {ref: audio}.",
    ),
  ),
  roles: z.optional(z.record(z.string(), oneOf(ROLES), "must give inputs a role, as in {pred: system}.")),
  outputs: z.union(
    [names, z.record(z.string(), oneOf(["higher", "lower"]))],
    "must say of each output which way is better, as in {PESQ: higher}, or list their names.",
  ),
  timeout: z._default(z.number(TIMEOUT).check(z.positive(TIMEOUT), z.maximum(1e6, TIMEOUT)), 600),
  cwd: z.optional(z.string("must be a path.")),
};

function entriesOf<T>(declared: string[] | Record<string, T>): [string, T | undefined][] {
  return Array.isArray(declared) ? declared.map((name) => [name, undefined]) : Object.entries(declared);
}

/** The whole output, or else its last line: programs tend to log before they answer. */
function parseAnswer(stdout: string): unknown {
  for (const text of [stdout, stdout.trimEnd().slice(stdout.trimEnd().lastIndexOf("\n") + 1)]) {
    try {
      return JSON.parse(text.trim());
    } catch {}
  }
  return undefined;
}

/** Runs a program on the input files, and reports the numbers that it prints as JSON. */
export class Command extends BaseMetric {
  readonly #options: z.output<z.ZodMiniObject<typeof OPTIONS>>;

  constructor(options: CommandOptions) {
    const read = readOptions("Command", OPTIONS, options);
    const { roles = {} } = read;
    const inputs = entriesOf(read.inputs ?? []).map(
      ([name, kind]) => new Field(name, kind ?? "text", { role: own(roles, name) }),
    );
    const stray = Object.keys(roles).find((name) => !inputs.some((field) => field.name === name));
    if (stray) throw new InputError(`Command: roles names "${stray}", which is none of its inputs.`);
    super({
      inputs,
      outputs: entriesOf(read.outputs).map(
        ([name, better]) => new Field(name, "number", { label: name, higherIsBetter: better && better === "higher" }),
      ),
    });
    this.#options = read;
  }

  update(): void {
    throw contractError("Command reads whole files: use call(), not update().");
  }

  compute(): Scores {
    throw contractError("Command keeps no state: use call(), not compute().");
  }

  override async call(data: InputPaths, testName: string): Promise<Scores> {
    checkBinding("Command", this, Object.keys(data));
    const { command, timeout, cwd } = this.#options;
    const words = command.map(String);
    const values = new Map([["test_set", testName], ...Object.entries(data)]);
    const filled = words.map((word) => word.replace(/\{(\w+)\}/g, (whole, name: string) => values.get(name) ?? whole));
    const namesAnInput = this.inputs.some(({ name }) => words.some((word) => word.includes(`{${name}}`)));
    const [program, ...args] = namesAnInput ? filled : [...filled, ...this.inputs.map(({ name }) => data[name])];
    const { runProgram } = await import("../support/program.js");
    const answer = parseAnswer(await runProgram(program, args, { cwd, seconds: timeout }));
    if (typeof answer !== "object" || answer === null) {
      throw new InputError(
        `${program} printed no JSON object. Have it end with a line such as {"${this.outputs[0].name}": 1.5}.`,
      );
    }
    const declared = this.outputs.map(({ name }) => [name, (answer as Record<string, unknown>)[name]]);
    return checkScores(program, this.outputs, Object.fromEntries(declared));
  }
}
