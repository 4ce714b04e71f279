import { readDetails } from "../../metrics/details-file.js";
import { readEdits, rowFinder, textOf } from "../../metrics/edits-file.js";
import type { MeasuredRows } from "../../run/run.js";

export interface RowText {
  row: number;
  ref: string | undefined;
  hyp: string | undefined;
}

export const hasTexts = (rows: MeasuredRows | undefined): boolean => !!(rows?.detailsPath ?? rows?.editsPath);

/** Streams the texts as they were scored, in the order of the rows. A metric that aligns keeps only those with errors. */
export function* readTexts({ utterances: { ids }, editsPath, detailsPath }: MeasuredRows): Generator<RowText> {
  if (detailsPath) for (const [id, { ref, hyp }] of readDetails(detailsPath)) yield { row: ids.findText(id), ref, hyp };
  else if (editsPath) {
    const rowOf = rowFinder(ids);
    for (const { id, ref, hyp } of readEdits(editsPath)) yield { row: rowOf(id), ref: textOf(ref), hyp: textOf(hyp) };
  }
}
