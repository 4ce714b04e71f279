// The wrong rows that artifacts list. They are the keys of a state of counts: such a state is stored with the class
// labels, where a list would count as transcript text and be missing from a shard whose transcripts are hidden.

/** `place` is the row's id or its number, or null where rows with the same labels are counted together. */
export type Mistake = [place: string | number | null, ref: string, hyp: string];
export type Mistakes = Record<string, number>;

export interface LabelBatch {
  ref: readonly string[];
  hyp: readonly string[];
}

export function noteMistakes(mistakes: Mistakes, { ref, hyp }: LabelBatch, placeOf: (row: number) => Mistake[0]): void {
  for (let row = 0; row < ref.length; row++) {
    if (ref[row] === hyp[row]) continue;
    const key = JSON.stringify([placeOf(row), ref[row], hyp[row]]);
    mistakes[key] = (mistakes[key] ?? 0) + 1;
  }
}

/** In the order of the rows, each with how often it was made. */
export const listMistakes = (mistakes: Mistakes): [...Mistake, count: number][] =>
  Object.entries(mistakes).map(([key, count]) => [...(JSON.parse(key) as Mistake), count]);

/** The same mistakes, for a shard that has `offset` rows before it. */
export const renumbered = (mistakes: Mistakes, offset: number): Mistakes =>
  Object.fromEntries(
    listMistakes(mistakes).map(([place, ref, hyp, count]) => [
      JSON.stringify([typeof place === "number" ? place + offset : place, ref, hyp]),
      count,
    ]),
  );
