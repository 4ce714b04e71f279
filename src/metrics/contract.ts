import { didYouMean } from "../support/nearest.js";
import { TextColumn } from "../text/column.js";
import { contractError } from "./errors.js";
import { Field, KINDS } from "./field.js";

/** Columns of equal length, by input. Name the text inputs, or give each input its type: `Batch<{ score: number }>`. */
export type Batch<Inputs extends string | object = string> = [Inputs] extends [string]
  ? { [Name in Inputs & string]: string[] }
  : { [Name in keyof Inputs]: NonNullable<Inputs[Name]>[] };

export type Scores = Record<string, number>;

export interface Contract {
  readonly inputs: readonly Field[];
  readonly outputs: readonly Field[];
}

export function checkDeclaration(owner: string, { inputs, outputs }: Partial<Contract>): Contract {
  for (const [side, fields] of Object.entries({ inputs, outputs })) {
    if (!Array.isArray(fields) || !fields.every((field) => field instanceof Field)) {
      throw contractError(
        `${owner} must declare its ${side} as a list of Field: \`static ${side} = [...]\`, or through super({ inputs, outputs }).`,
      );
    }
    const repeated = fields.find(({ name }, at) => fields.findIndex((field) => field.name === name) < at);
    if (repeated) throw contractError(`${owner} declares ${repeated.name} twice among its ${side}. Rename one.`);
  }
  const contract = { inputs: [...(inputs ?? [])], outputs: [...(outputs ?? [])] };
  const late = contract.inputs.find((field, at) => !field.optional && contract.inputs[at - 1]?.optional);
  if (late)
    throw contractError(`${owner} declares the required input ${late.name} after an optional one. Put it first.`);
  if (contract.outputs.length === 0) throw contractError(`${owner} declares no outputs. It needs at least one.`);
  const odd = contract.outputs.find((field) => field.optional || field.kind !== "number");
  if (odd) throw contractError(`${owner} must declare its output ${odd.name} as a "number" that is not optional.`);
  return contract;
}

/** Checks the names in a binding or a batch against the declared inputs. */
export function checkInputNames(owner: string, inputs: readonly Field[], given: readonly string[]): void {
  for (const name of given) {
    if (inputs.some((field) => field.name === name)) continue;
    const names = inputs.map((field) => field.name);
    throw contractError(
      `${owner} has no input "${name}".${didYouMean(name, names)} It declares: ${names.join(", ") || "none"}.`,
    );
  }
  const missing = inputs.find(({ name, optional }) => !optional && !given.includes(name));
  if (missing) throw contractError(`${owner} needs the input "${missing.name}", which is not bound.`);
}

export function checkBatch(owner: string, inputs: readonly Field[], batch: Record<string, unknown>): void {
  if (typeof batch !== "object" || batch === null || Array.isArray(batch)) {
    throw contractError(`${owner}.update takes one object with a list for each input.`);
  }
  const given = Object.keys(batch).filter((name) => batch[name] !== undefined);
  checkInputNames(owner, inputs, given);
  let length: number | undefined;
  for (const { name, kind } of inputs) {
    const column = batch[name];
    if (column === undefined) continue;
    if (!(column instanceof TextColumn || Array.isArray(column))) {
      throw contractError(`${owner}.update needs a list for "${name}", with one element a row.`);
    }
    const wrong = Array.isArray(column) ? column.findIndex((value) => !KINDS[kind](value)) : -1;
    if (wrong >= 0) throw contractError(`${owner}.update: element ${wrong} of "${name}" is not of the kind ${kind}.`);
    length ??= column.length;
    if (column.length !== length) {
      throw contractError(`${owner}.update needs lists of equal length, but "${given[0]}" and "${name}" differ.`);
    }
  }
}

/** Outputs beyond the declared ones pass, as in ESPnet3. */
export function checkScores(owner: string, outputs: readonly Field[], result: unknown): Scores {
  if (typeof result !== "object" || result === null || result instanceof Promise) {
    throw contractError(`${owner}.compute must return an object of numbers, and cannot be async.`);
  }
  const scores = result as Record<string, unknown>;
  for (const { name } of outputs) {
    const value = scores[name];
    if (value === undefined) throw contractError(`The result of ${owner} lacks its declared output "${name}".`);
    if (Number.isFinite(value)) continue;
    const found = typeof value === "number" || value === null ? value : `a ${typeof value}`;
    throw contractError(`The output "${name}" of ${owner} must be a finite number, but it is ${found}.`);
  }
  if (!Object.values(scores).every(Number.isFinite)) {
    throw contractError(`The result of ${owner} has an undeclared entry that is not a finite number. Remove it.`);
  }
  return { ...(scores as Scores) };
}
