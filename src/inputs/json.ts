import { isUtf8 } from "node:buffer";
import { ByteWriter } from "../text/byte-writer.js";
import { decode } from "../text/bytes.js";
import { JsonLinesTable } from "./json-lines.js";
import { NOT_UTF8 } from "./lines.js";
import type { Table, TableHead, TableRequest } from "./table.js";

const MAX_OBJECT_BYTES = 128 << 20;
const [LF, QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = Buffer.from('\n"\\[]{}');
/** What may stand between objects, with the bytes of a byte-order mark. */
const BETWEEN = new Set(Buffer.from(" \t\r\n,\ufeff"));

/** Reads a list of objects, or objects one after another, without holding more than one. */
class JsonTable extends JsonLinesTable {
  private chunk: Uint8Array = new Uint8Array(0);
  private at = 0;
  private currentLine = 1;
  private list: "open" | "closed" | undefined;
  private readonly object = new ByteWriter();

  protected override readonly notAnObject =
    "the object that starts here is not valid JSON. Mend it, or write the file again.";

  /** An object stands for a line. */
  protected override nextLine(): string | undefined {
    if (!this.findObject()) return undefined;
    this.line = this.currentLine;
    this.takeObject();
    const bytes = this.object.written();
    if (!isUtf8(bytes)) throw this.file.refusal(this.line, NOT_UTF8);
    return decode(bytes, 0, bytes.length);
  }

  private hasMore(): boolean {
    if (this.at === this.chunk.length) [this.chunk, this.at] = [this.file.readBytes(), 0];
    return this.chunk.length > 0;
  }

  private findObject(): boolean {
    for (; this.hasMore(); this.at++) {
      const byte = this.chunk[this.at];
      if (byte === OPEN) return true;
      if (byte === LF) this.currentLine++;
      else if (byte === OPEN_LIST && this.list !== "open") this.list = "open";
      else if (byte === CLOSE_LIST && this.list === "open") this.list = "closed";
      else if (!BETWEEN.has(byte)) {
        const reason = 'a JSON object should start here. Write one for each row, as {"text": "..."}.';
        throw this.file.refusal(this.currentLine, byte === 0 || byte > 0xfd ? NOT_UTF8 : reason);
      }
    }
    if (this.list !== "open") return false;
    throw this.file.refusal(this.currentLine, "the list is not closed, so the file may be cut short. Write it again.");
  }

  private takeObject(): void {
    const { object } = this;
    let [depth, inString, isEscaped] = [0, false, false];
    object.length = 0;
    do {
      if (!this.hasMore()) throw this.file.refusal(this.line, this.notAnObject);
      const { chunk, at: start } = this;
      let at = start;
      do {
        const byte = chunk[at++];
        if (isEscaped) isEscaped = false;
        else if (byte === QUOTE) inString = !inString;
        else if (inString) isEscaped = byte === BACKSLASH;
        else if (byte === OPEN) depth++;
        else if (byte === CLOSE) depth--;
        else if (byte === LF) this.currentLine++;
      } while (depth > 0 && at < chunk.length);
      this.at = at;
      object.reserve(at - start);
      object.bytes.set(chunk.subarray(start, at), object.length);
      object.length += at - start;
      if (object.length > MAX_OBJECT_BYTES) {
        const limit = `${MAX_OBJECT_BYTES >> 20} MiB`;
        throw this.file.refusal(this.line, `the object is larger than the limit of ${limit}. Write one for each row.`);
      }
    } while (depth > 0);
  }

  override head(): TableHead {
    return { ...super.head(), isSingle: this.list === undefined && !this.findObject() };
  }
}

export const open = (request: TableRequest): Table => new JsonTable(request);

export function head(request: TableRequest): TableHead {
  const table = new JsonTable(request);
  return table.file.closing(() => table.head());
}

/** The `text` of a file that is one object, as Whisper writes it. */
export function wholeText(request: TableRequest): string {
  const table = new JsonTable({ ...request, idColumn: null });
  const [texts] = table.file.closing(() => table.read(2).columns);
  if (texts.length === 1) return texts.at(0);
  throw table.file.refusal(1, 'a file in a folder is one transcript. Write it as one object with a "text".');
}
