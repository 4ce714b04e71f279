import * as z from "zod/mini";
import { readLines } from "../../inputs/lines.js";
import { InputError } from "../../support/errors.js";
import { strip } from "../../text/whitespace.js";
import { contractError, RowError } from "../errors.js";

export const TOKEN_LIST_OPTION = z.string("must be the path of a file with one class a line, and <unk> last.");

/** The classes of a classifier, in the order of its scores. The file is read only to measure rows, never to score them. */
export class TokenList {
  #indexes: Map<string, number> | undefined;
  #dropped = "";

  constructor(private readonly path: string) {}

  /** As in ESPnet, the last line is taken for `<unk>` and dropped, whatever it is. */
  load(): void {
    const labels = readLines(this.path).map(strip).filter(Boolean);
    this.#dropped = labels.pop() ?? "";
    if (labels.length === 0) throw new InputError(`${this.path} lists no class. Write one a line, and <unk> last.`);
    const indexes = new Map(labels.map((label, index) => [label, index]));
    const repeated = labels.findIndex((label, index) => indexes.get(label) !== index);
    if (repeated >= 0) throw new InputError(`${this.path} lists its class number ${repeated + 1} twice. Keep one.`);
    this.#indexes = indexes;
  }

  get #loaded(): Map<string, number> {
    if (this.#indexes) return this.#indexes;
    throw contractError("The token_list has to be loaded: await the metric's prepare() before update().");
  }

  get size(): number {
    return this.#loaded.size;
  }

  /** The place of a reference's label. */
  indexOf(label: string, row: number): number {
    const index = this.#loaded.get(label);
    if (index !== undefined) return index;
    const reason =
      label === this.#dropped
        ? "this label is the last line of token_list, which never counts as a class. End the list with <unk>."
        : "this label is not in token_list. Correct it, or add it to the list.";
    throw new RowError("ref", row, reason);
  }
}
