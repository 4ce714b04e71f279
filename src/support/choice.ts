import * as z from "zod/mini";
import { didYouMean } from "./nearest.js";

/** A choice whose error names the nearest valid value. */
export function oneOf<const T extends readonly string[]>(choices: T): z.ZodMiniEnum<{ [K in T[number]]: K }> {
  const error = ({ input }: { input?: unknown }): string =>
    `takes ${choices.join(", ")}, not ${JSON.stringify(input)}.${didYouMean(String(input), choices)}`;
  return z.enum(choices, { error });
}
