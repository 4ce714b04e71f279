import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";

const simplified = (name: string): string => name.trim().toLowerCase().replace(/[ -]/g, "_");

/** The places of a column among a manifest's names: as written if it is there, else in any case or spacing. */
export function placesOf(column: string, names: readonly string[]): number[] {
  const matching = (matches: (name: string) => boolean): number[] =>
    names.flatMap((name, place) => (matches(name) ? [place] : []));
  const exact = matching((name) => name === column);
  return exact.length > 0 ? exact : matching((name) => simplified(name) === simplified(column));
}

export function placesOfId(names: readonly string[]): number[] {
  const places = placesOf("utt_id", names);
  return places.length > 0 ? places : placesOf("id", names);
}

export function onlyPlace(places: number[], column: string, where: string): number {
  if (places.length > 1) throw new InputError(`${where}: two columns are called "${column}". Rename one of them.`);
  return places[0] ?? -1;
}

/** In a file without a header the names are someone's words, so they count as transcript text. */
export function missingColumn(column: string, names: readonly string[], where: string): InputError {
  const problem = `${where}: there is no column "${column}".`;
  const remedy = "Add it, or bind `dataset:<column>` to one that is there.";
  const found = names.slice(0, 20).map((name) => name.slice(0, 40));
  return new InputError(`${problem}${didYouMean(column, found)} The columns are: ${found.join(", ")}. ${remedy}`, {
    withoutTranscripts: `${problem} ${remedy}`,
  });
}
