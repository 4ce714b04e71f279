import { ByteWriter } from "../text/byte-writer.js";
import { StringTable } from "../text/string-table.js";
import type { Table, TableRows } from "./table.js";

/** Something that rows can be grouped by, such as the speaker. */
export interface Attribute {
  /** Its distinct values. */
  names: string[];
  /** For each row, an index into `names`. */
  ofRow: Uint32Array;
}

/** The rows of a test set, in the order of its first file. */
export interface Utterances {
  ids: StringTable;
  attributes: ReadonlyMap<string, Attribute>;
}

/** The attribute that `utt2spk` gives. Intervals resample it, since one speaker's errors go together. */
export const SPEAKER = "speaker";

/** Kaldi's name for the file that gives an attribute. */
export const attributeFile = (name: string): string => `utt2${name === SPEAKER ? "spk" : name}`;

/** Collects an attribute from its file, a batch at a time. */
export class AttributeBuilder {
  private readonly names = new StringTable();
  private readonly ofRow = new ByteWriter();

  constructor(private readonly name: string) {}

  add(table: Table, { columns: [values], lines }: TableRows): void {
    for (let row = 0; row < values.length; row++) {
      if (values.starts[row] === values.ends[row]) {
        throw table.file.refusal(
          lines[row],
          `the ${this.name} is missing. Write each line as \`<id> <${this.name}>\`.`,
        );
      }
      this.ofRow.int32(this.names.add(values.view, values.starts[row], values.ends[row]));
    }
  }

  finish(): Attribute {
    const names = Array.from({ length: this.names.size }, (_, index) => this.names.at(index));
    return { names, ofRow: new Uint32Array(this.ofRow.bytes.buffer, 0, this.ofRow.length / 4) };
  }
}
