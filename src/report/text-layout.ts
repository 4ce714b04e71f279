import { displayWidth } from "../text/display.js";
import { oneLine } from "../text/log-text.js";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export type Tone = keyof typeof CODES;
export type Paint = (tone: Tone | undefined, text: string) => string;

export const inColour: Paint = (tone, text) => (tone && text.trim() ? `\x1b[${CODES[tone]}m${text}\x1b[0m` : text);
export const unpainted: Paint = (_tone, text) => text;

/** Where monospaced text goes. */
export interface Canvas {
  columns: number;
  paint: Paint;
}

/** A user's text in at most this many columns. A long one loses its middle, since names often differ at the end. */
export function fitted(text: string, columns: number): string {
  // Marks take no room, so width alone does not bound the length.
  const most = 4 * columns;
  const line = oneLine(text.length > 2 * most ? `${text.slice(0, most)}…${text.slice(-most)}` : text)
    .toWellFormed()
    // Done here as well as for the whole line, so that columns are measured as they are printed.
    .replaceAll("##[", "## [");
  if (displayWidth(line) <= columns) return line;
  const within = (characters: string[], room: number): string[] => {
    let used = 0;
    return characters.filter((character) => {
      used += displayWidth(character);
      return used <= room;
    });
  };
  const start = within([...line], Math.floor(columns / 2)).join("");
  const end = within([...line].reverse(), columns - 1 - displayWidth(start));
  return `${start}…${end.reverse().join("")}`;
}

export const padding = (text: string, columns: number): string => " ".repeat(Math.max(0, columns - displayWidth(text)));

export interface Column {
  heading: string;
  cells: string[];
  isRightAligned?: boolean;
  tones?: (Tone | undefined)[];
  /** Where the table is too wide, the columns with the highest rank go first. One with no rank stays. */
  dropRank?: number;
}

const GAP = "  ";

const widthOfColumn = ({ heading, cells }: Column): number =>
  cells.reduce((most, cell) => Math.max(most, displayWidth(cell)), displayWidth(heading));

export const widthOfTable = (columns: readonly Column[]): number =>
  columns.reduce((sum, column) => sum + widthOfColumn(column) + GAP.length, -GAP.length);

/** A table without the columns that are empty or do not fit. */
export function tableLines(all: Column[], { columns, paint }: Canvas): string[] {
  let shown = all
    .filter(({ cells }) => cells.some(Boolean))
    .map((column) => ({ ...column, width: widthOfColumn(column) }));
  while (widthOfTable(shown) > columns) {
    const highest = Math.max(...shown.map(({ dropRank = 0 }) => dropRank));
    if (highest === 0) break;
    shown = shown.filter(({ dropRank }) => dropRank !== highest);
  }
  const line = (cellOf: (column: Column) => [Tone | undefined, string]): string =>
    shown
      .map((column) => {
        const [tone, text] = cellOf(column);
        const spaces = padding(text, column.width);
        return column.isRightAligned ? spaces + paint(tone, text) : paint(tone, text) + spaces;
      })
      .join(GAP)
      .trimEnd();
  if (shown.length === 0) return [];
  return [
    line(({ heading }) => ["dim", heading]),
    ...shown[0].cells.map((_, row) => line(({ cells, tones }) => [tones?.[row], cells[row]])),
  ];
}
