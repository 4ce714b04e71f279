import { distance } from "fastest-levenshtein";
import * as z from "zod/mini";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";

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
    throw new InputError(`${owner} has no option "${name}".${hint} Its options are ${names.join(", ")}.`);
  }
  const result = z.safeParse(z.object(shape), Object.fromEntries(given.filter(([, value]) => value !== null)));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${owner}: ${String(path[0])} ${message}`);
}
