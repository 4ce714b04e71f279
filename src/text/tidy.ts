import { decode } from "./bytes.js";
import type { TextColumn } from "./column.js";
import { BEYOND_ASCII, ODD_SPACING, survey } from "./survey.js";
import { collapseSpaces, strip, WIDER_SPACE } from "./whitespace.js";

const HAS_WIDER_SPACE = new RegExp(`[${WIDER_SPACE}]`);

export interface Tidied {
  /** In NFC, with one space between words and none at the ends. The same object if nothing had to change. */
  column: TextColumn;
  /** The rows that changed, with their new text. */
  changed: ReadonlyMap<number, string>;
}

/** One look at the whole column is far cheaper than one a row. */
function isUnicodeTidy(column: TextColumn): boolean {
  const { bytes, ends } = column.packed();
  const whole = decode(bytes, 0, ends[ends.length - 1]);
  return !HAS_WIDER_SPACE.test(whole) && whole.normalize() === whole;
}

function tidyRows(column: TextColumn): Tidied {
  const { flags, anyFlags } = survey(column);
  const suspect = ODD_SPACING | (anyFlags & BEYOND_ASCII && !isUnicodeTidy(column) ? BEYOND_ASCII : 0);
  const changed = new Map<number, string>();
  for (let row = 0; anyFlags & suspect && row < column.length; row++) {
    if ((flags[row] & suspect) === 0) continue;
    const text = column.at(row);
    const tidied = strip(collapseSpaces(text)).normalize();
    if (tidied !== text) changed.set(row, tidied);
  }
  return { column: column.with(changed), changed };
}

export function tidy(column: TextColumn): Tidied {
  return column.derive(tidyRows, tidyRows);
}
