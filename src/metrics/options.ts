import { distance } from "fastest-levenshtein";
import * as z from "zod/mini";
import { oneOf } from "../support/choice.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";
import { CLEANER_NAMES } from "../text/cleaners/index.js";

export const switchOption = (initial: boolean): z.ZodMiniDefault<z.ZodMiniBoolean<boolean>> =>
  z._default(z.boolean("must be true or false."), initial);

/** One cleaner, or a list of them. */
export const CLEANERS_OPTION = z._default(
  z.pipe(
    z.transform((names: unknown) => [names].flat()),
    z.array(oneOf(CLEANER_NAMES)),
  ),
  [],
);

/**
 * Checks a built-in metric's options; null counts as unset, as in a YAML key with no value.
 * A subclass may pass its own options along, so there only a slip of one letter is refused.
 */
export function readOptions<Shape extends z.core.$ZodShape>(
  owner: string,
  shape: Shape,
  options: object | undefined,
  isSubclass = false,
): z.output<z.ZodMiniObject<Shape>> {
  const given = Object.entries(options ?? {});
  const names = Object.keys(shape);
  for (const [name] of given) {
    const hint = didYouMean(name, names);
    if (names.includes(name) || (isSubclass && names.every((known) => distance(name, known) > 1))) continue;
    const listed = names.length > 0 ? `Its options are ${names.join(", ")}.` : "It has none.";
    throw new InputError(`${owner} has no option "${name}".${hint} ${listed}`);
  }
  const result = z.safeParse(z.object(shape), Object.fromEntries(given.filter(([, value]) => value !== null)));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${owner}: ${String(path[0])} ${message}`);
}
