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

/** See `Source.idColumn`. */
export function placesOfId(names: readonly string[], idColumn: string | null | undefined): number[] {
  if (idColumn !== undefined) return idColumn === null ? [] : placesOf(idColumn, names);
  const places = placesOf("utt_id", names);
  return places.length > 0 ? places : placesOf("id", names);
}

export function onlyPlace(places: number[], column: string, where: string): number {
  if (places.length > 1) throw new InputError(`${where}: two columns are called "${column}". Rename one of them.`);
  return places[0] ?? -1;
}

/** The names that tables give to the ids, from the likeliest. */
export const ID_COLUMNS = [
  ...["utt_id", "id", "utterance_id", "uttid", "utt", "key", "segment_id", "audio_id", "audio_filepath", "audio_path"],
  ...["path", "file", "file_name", "filename", "file_path", "filepath", "audio_file", "audio", "wav", "wav_filename"],
];

/** The names of a text that may be either side's. */
export const TEXT_COLUMNS = ["text", "sentence", "transcript", "transcription"];
export const REF_COLUMNS = [
  "ref",
  "reference",
  "references",
  "ref_text",
  "reference_text",
  "ground_truth",
  "truth",
  "target",
];
export const HYP_COLUMNS = [
  ...["hyp", "hypothesis", "hyp_text", "pred_text", "pred", "prediction", "predictions", "predicted", "predicted_text"],
];
export const USUAL_COLUMNS = [...ID_COLUMNS, ...TEXT_COLUMNS, ...REF_COLUMNS, ...HYP_COLUMNS];

/** Those of the wanted columns that are among the names. */
export const presentIn = (names: readonly string[], wanted: readonly string[]): string[] =>
  wanted.filter((column) => placesOf(column, names).length > 0);

/** Lists a table's columns. In a file without a header the names are someone's words, so they count as transcript text. */
export function columnsError(problem: string, names: readonly string[], remedy: string, wanted?: string): InputError {
  const found = names.slice(0, 20).map((name) => name.slice(0, 40));
  const hint = wanted === undefined ? "" : didYouMean(wanted, found);
  return new InputError(`${problem}${hint} The columns are: ${found.join(", ")}. ${remedy}`, {
    withoutTranscripts: `${problem} ${remedy}`,
  });
}

export const missingColumn = (
  column: string,
  names: readonly string[],
  where: string,
  remedy = "Add it, or name a column that is there.",
): InputError => columnsError(`${where}: there is no column "${column}".`, names, remedy, column);
