import { ByteWriter } from "../../../src/text/byte-writer.js";
import { decode } from "../../../src/text/bytes.js";
import { TextColumn } from "../../../src/text/column.js";
import { loadPieceModel } from "../../../src/text/pieces/model.js";

/** A model that also takes and gives strings. */
export async function loadEncoder(path: string, shownAs = path) {
  const model = await loadPieceModel(path, shownAs);
  const out = new ByteWriter();
  const encode = (text: string) => {
    out.length = 0;
    model.write(TextColumn.from([text]), 0, out);
    return decode(out.bytes, 0, out.length);
  };
  return { ...model, encode };
}
