import type { TextColumn } from "./column.js";
import { normalize } from "./normalize.js";
import { edited, MAY_BE_UNTIDY, survey } from "./survey.js";
import { collapseSpaces, strip } from "./whitespace.js";

export interface Tidied {
  /** In NFC, with one space between words and none at the ends. The same object if nothing had to change. */
  column: TextColumn;
  /** The rows that changed, with their new text. */
  changed: ReadonlyMap<number, string>;
}

/** In NFC, with one space between words and none at the ends. */
export const tidyText = (text: string): string => normalize(strip(collapseSpaces(text)), "NFC");

function tidyRows(column: TextColumn): Tidied {
  const { flags, anyFlags } = survey(column);
  const changed = new Map<number, string>();
  for (let row = 0; anyFlags & MAY_BE_UNTIDY && row < column.length; row++) {
    if ((flags[row] & MAY_BE_UNTIDY) === 0) continue;
    const text = column.at(row);
    const tidied = tidyText(text);
    if (tidied !== text) changed.set(row, tidied);
  }
  return { column: edited(column, changed), changed };
}

export function tidy(column: TextColumn): Tidied {
  return column.derive(tidyRows, tidyRows);
}

/** The digest that is stored for each row. Spacing and Unicode form do not change it. */
export const digestsOf = (column: TextColumn): Uint32Array => survey(tidy(column).column).digests;
