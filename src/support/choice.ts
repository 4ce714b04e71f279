import * as z from "zod/mini";
import { didYouMean } from "./nearest.js";

/** A choice whose error names the nearest valid value, or says why a known one is left out. */
export function oneOf<const T extends readonly string[]>(
  choices: T,
  whyLeftOut?: (typed: string) => string | undefined,
): z.ZodMiniEnum<{ [K in T[number]]: K }> {
  const error = ({ input }: { input?: unknown }): string => {
    const reason = whyLeftOut?.(String(input));
    if (reason) return `cannot take ${JSON.stringify(input)}. ${reason}`;
    return `takes ${choices.join(", ")}, not ${JSON.stringify(input)}.${didYouMean(String(input), choices)}`;
  };
  return z.enum(choices, { error });
}
