import { viewOf } from "./bytes.js";
import { TextColumn } from "./column.js";

/** Lower-cases A to Z and nothing else, as sclite does. */
export function foldAsciiCase(column: TextColumn): TextColumn {
  const data = column.packed();
  const view = viewOf(data.bytes);
  const end = data.ends.at(-1) ?? 0;
  for (let at = 0; at < end; at += 4) {
    const word = view.getInt32(at, true);
    const low = word & 0x7f7f7f7f;
    // The high bit of each byte that is at least "A", below "[" and ASCII; shifted, it is the case bit.
    const capitals = (low + 0x3f3f3f3f) & ~(low + 0x25252525) & ~word & 0x80808080;
    view.setInt32(at, word | (capitals >>> 2), true);
  }
  return new TextColumn(data);
}
