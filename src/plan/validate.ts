import * as z from "zod/mini";
import type { Setting } from "../omegaconf/setting.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { didYouMean } from "../support/nearest.js";

function messagesOf(issue: z.core.$ZodIssue, schema: z.core.$ZodType, whole: Setting): string[] {
  let setting = whole;
  for (const key of issue.path.map(String)) {
    const child = setting.children().get(key);
    if (!child) return [setting.error(`${setting.label} has no "${key}".`).message];
    setting = child;
  }
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys(schema instanceof z.ZodMiniObject ? schema.shape : {});
    return issue.keys.map((key) => {
      const hint = didYouMean(key, known) || ` It takes ${known.join(", ")}.`;
      return (setting.children().get(key) ?? setting).error(`unknown key "${key}" in ${setting.label}.${hint}`).message;
    });
  }
  if (issue.code === "invalid_value") {
    const choices = issue.values.map(String);
    const hint = didYouMean(String(setting.json()), choices);
    return [setting.error(`${setting.label} takes ${choices.join(", ")}, not ${setting.quoted}.${hint}`).message];
  }
  return [setting.error(`${setting.label} ${issue.message}.`).message];
}

/** A setting's value, or an error with the line of each problem. */
export function validated<T extends z.ZodMiniType>(
  schema: T,
  setting: Setting,
  value: Json = setting.json(),
): z.output<T> {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  // A mistyped key is the cause of whatever else is wrong.
  const unknown = result.error.issues.filter(({ code }) => code === "unrecognized_keys");
  const issues = unknown.length > 0 ? unknown : result.error.issues;
  throw new InputError(
    issues
      .slice(0, 10)
      .flatMap((issue) => messagesOf(issue, schema, setting))
      .slice(0, 10)
      .join("\n"),
  );
}
