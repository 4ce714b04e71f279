import { InputError } from "../support/errors.js";
import type { Table } from "./table.js";

/** A broken line turns a word, or a whole unspaced sentence, into an id; only a plain code is surely none. */
const PLAIN_CODE = /^(?=.*\d)[\w.:@+/-]{1,100}$/;

function aboutId(id: string, write: (shownId: string) => string): InputError {
  const message = write(`the id "${id.length > 100 ? `${id.slice(0, 100)}…` : id}"`);
  return new InputError(message, { withoutTranscripts: PLAIN_CODE.test(id) ? message : write("the id on this line") });
}

function numberingHint(...tables: Table[]): string {
  const numbered = tables.find((table) => table.numbered);
  return numbered ? ` ${numbered.file.shownAs} has no \`utt_id\` or \`id\` column, so its rows count from 0.` : "";
}

export function repeatedId(table: Table, id: string, line: number): InputError {
  return aboutId(id, (shown) => `${table.file.shownAs}:${line}: ${shown} is repeated. Keep one row for each id.`);
}

/** `table` has the id on `line`, and `other` lacks it. */
export function unmatchedId(table: Table, id: string, line: number, other: Table, hint = ""): InputError {
  const [here, there] = [table.file.shownAs, other.file.shownAs];
  const remedy = `Both files need the same ids: add its row to ${there}, or remove this line${line === 1 ? " if it is a title" : ""}.`;
  return aboutId(
    id,
    (shown) => `${here}:${line}: ${shown} is missing from ${there}.${hint}${numberingHint(table, other)} ${remedy}`,
  );
}

export function noRows(table: Table): InputError {
  return new InputError(
    `${table.file.shownAs} is empty. Run again whatever wrote it; it needs a row for each utterance.`,
  );
}
