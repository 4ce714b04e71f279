import * as z from "zod/mini";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";
import { describeOptions, flagOf, type OptionInfo } from "./options.js";

/** Command lines and workflow files hold only text. */
function fromText(value: unknown, type: OptionInfo["type"] | undefined): unknown {
  if (type === "list" && (typeof value === "string" || (Array.isArray(value) && value.length > 0))) {
    const split = (item: unknown): unknown[] =>
      typeof item === "string" ? item.split(/[,\r\n]/).flatMap((part) => part.trim() || []) : [item];
    return [value].flat().flatMap(split);
  }
  if (type === "list" && Array.isArray(value)) return undefined;
  if (typeof value !== "string") return value;
  if (type === "integer" && /^\d+$/.test(value)) return Number(value);
  if (type === "number" && /^\d*\.?\d+$/.test(value)) return Number(value);
  if (type === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return value;
}

/** Checks options. Numbers and booleans may come as text, and lists are split at commas and line ends. */
export function parseOptions<T extends z.ZodMiniObject>(schema: T, value: unknown): z.output<T> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError("The options must be an object.");
  }
  const types = new Map(describeOptions(schema).map(({ name, type }) => [name, type]));
  const given = Object.entries(value)
    .map(([name, item]) => [name, fromText(item, types.get(name))])
    .filter(([, item]) => item !== undefined);
  const result = z.safeParse(schema, Object.fromEntries(given));
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => `Unknown option "${key}".${didYouMean(key, types.keys())}`)
      : `${flagOf(String(issue.path[0]))} ${issue.message}${/[.?]$/.test(issue.message) ? "" : "."}`,
  );
  throw new InputError(problems.join("\n"));
}
