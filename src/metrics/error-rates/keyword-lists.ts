import { readLines } from "../../inputs/lines.js";

/** The commas of a list, and the brackets and quotes of Python's. A comma within a number stays. */
const LIST_PUNCTUATION = /^\[(?= ?['"\]])|(?<=['"[] ?|, ?)\]$|"|(?<=^\[ ?|, ?)'|'(?=,| ?\]$)|[;{}]|(?<!\d),|,(?!\d)/;

export const isPhrase = (item: string): boolean => /\S\s+\S/.test(item);

function jsonItems(list: string): string[] | undefined {
  try {
    return list.startsWith("[") ? JSON.parse(list).flatMap((item: unknown) => String(item).split(/[{}]/)) : undefined;
  } catch {
    // It is some other kind of list.
    return undefined;
  }
}

/** One utterance's keywords and phrases. A list with nothing but spaces between its words is a list of words. */
export function itemsOfRow(list: string): string[] {
  const items = jsonItems(list) ?? list.split(LIST_PUNCTUATION);
  return items[0] === list ? list.split(/\s+/) : items;
}

/** A file's keywords and phrases. The end of a line or of a spreadsheet's cell also ends an item. */
export function itemsOfFile(path: string): string[] {
  const lines = readLines(path).map((line) => line.trim());
  return jsonItems(lines.join(" ").trim()) ?? lines.join("\t").replaceAll("\t", ", ").split(LIST_PUNCTUATION);
}
