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
  return numbered ? ` ${numbered.file.shownAs} has no id column, so its rows are numbered in order.` : "";
}

export function repeatedId(table: Table, id: string, line: number): InputError {
  return aboutId(id, (shown) => `${table.file.shownAs}:${line}: ${shown} is repeated. Keep one row for each id.`);
}

/** `table` has the id on `line`, and `other` lacks it. */
export function unmatchedId(table: Table, id: string, line: number, other: Table, hint = ""): InputError {
  const there = other.file.shownAs;
  if (table.numbered && other.numbered) {
    return table.file.refusal(
      line,
      `${there} has no row for this one. Files without ids are paired in order, so they need the same number of rows.`,
    );
  }
  const remedy = `Both files need the same ids: add its row to ${there}, or remove this ${table.file.rowName ?? "line"}${line === 1 && !table.file.rowName ? " if it is a title" : ""}.`;
  return aboutId(
    id,
    (shown) =>
      table.file.refusal(line, `${shown} is missing from ${there}.${hint}${numberingHint(table, other)} ${remedy}`)
        .message,
  );
}

export function noRows(table: Table): InputError {
  return new InputError(
    `${table.file.shownAs} is empty. Run again whatever wrote it; it needs a row for each utterance.`,
  );
}
