import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the valid name nearest to a mistyped one, or nothing when none is near. */
export function didYouMean(typed: string, valid: Iterable<string>): string {
  let nearest: string | undefined;
  let least = Math.max(2, typed.length / 2);
  for (const name of valid) {
    const apart = distance(typed.toLowerCase(), name.toLowerCase());
    if (apart < least || (nearest === undefined && apart <= least)) [nearest, least] = [name, apart];
  }
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
