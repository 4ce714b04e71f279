import type { TextColumn } from "../text/column.js";

const SEPARATED = /^([^,;|]+)[,;|](.*)$/;
const ID_TITLE = /^(?:utt(?:erance)?[_-]?)?id$/i;
const SAMPLE_ROWS = 50;
/** Fewer rows than this can have the same number of tabs by chance. */
const ENOUGH_ROWS = 5;

/** In `u1,go left` the first word would be taken for part of the id, and so never be scored. */
function hasOtherSeparator(ids: readonly string[]): boolean {
  const split = ids.flatMap((id) => [SEPARATED.exec(id)].filter((parts) => parts !== null));
  const areKeys = new Set(split.map(([, key]) => key)).size === split.length;
  return areKeys && 2 * split.filter(([, , rest]) => !/\d/.test(rest)).length > ids.length;
}

/** A speaker or a duration between the id and the text would count as a word that is always right. */
function hasMoreColumns(firstId: string, texts: readonly string[]): boolean {
  const tabs = texts.map((text) => text.split("\t").length - 1);
  if (ID_TITLE.test(firstId) && tabs[0] > 0) return true;
  const most = Math.max(...tabs);
  // Numbers alone may be a row of scores.
  if (most === 0 || texts.every((text) => /^[\d\s.e+-]*$/.test(text))) return false;
  // A row whose text is empty has lost its last tab.
  const full = tabs.filter((count) => count === most).length;
  const isRegular = tabs.every((count) => count >= most - 1) && full >= ENOUGH_ROWS && 2 * full > tabs.length;
  return isRegular || texts.every((text) => /(?:^|\t)\d+\.\d+(?:\t|$)/.test(text));
}

/** What is wrong and what to do, if a file's first rows show that it is a table rather than an SCP file. */
export function otherFormat(idColumn: TextColumn, textColumn: TextColumn): string | undefined {
  const [ids, texts] = [idColumn, textColumn].map((column) => column.slice(0, SAMPLE_ROWS).strings());
  if (hasOtherSeparator(ids)) return "a comma, semicolon or bar seems to follow each id. Put a space or a tab there";
  return hasMoreColumns(ids[0], texts)
    ? "the file seems to have more than two columns. Keep only the id and the text"
    : undefined;
}
