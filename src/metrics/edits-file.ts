import { closeSync, openSync, readSync } from "node:fs";
import { DELETION, INSERTION, kindOf, positionOf } from "../align/edits.js";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import { ByteWriter } from "../text/byte-writer.js";
import { copyBytes, decode } from "../text/bytes.js";
import type { StringTable } from "../text/string-table.js";
import { type Alignment, emptyAlignment, moveSpan, type Span } from "./alignment.js";

// A record is five little-endian int32 (the unit, the number of edits, and the byte lengths of the id, the
// reference and the hypothesis), the edits as int32, and the three texts. Files can be joined end to end.
const HEADER_BYTES = 20;
const MAX_RECORD_BYTES = 256 << 20;
const READ_BYTES = 1 << 18;

export function writeEdits(out: ByteWriter, { id, ref, hyp, unit, edits }: Alignment): void {
  const idBytes = id.end - id.start;
  const refBytes = ref.end - ref.start;
  const hypBytes = hyp.end - hyp.start;
  out.reserve(HEADER_BYTES + 4 * edits.count + idBytes + refBytes + hypBytes);
  const { view } = out;
  let at = out.length;
  view.setInt32(at, unit === "word" ? 0 : 1, true);
  view.setInt32(at + 4, edits.count, true);
  view.setInt32(at + 8, idBytes, true);
  view.setInt32(at + 12, refBytes, true);
  view.setInt32(at + 16, hypBytes, true);
  at += HEADER_BYTES;
  for (let index = 0; index < edits.count; index++, at += 4) view.setInt32(at, edits.list[index], true);
  at = copyBytes(id.view, id.start, id.end, view, at);
  at = copyBytes(ref.view, ref.start, ref.end, view, at);
  out.length = copyBytes(hyp.view, hyp.start, hyp.end, view, at);
}

const damaged = (path: string): InputError =>
  new InputError(`${path} is damaged. Delete it, or run again whatever wrote it.`);

/** Edits are in order and within the reference, so that nothing that follows them runs off the text. */
function isConsistent({ ref, edits }: Alignment): boolean {
  let position = 0;
  for (let index = 0; index < edits.count; index++) {
    const edit = edits.list[index];
    if (kindOf(edit) === 0 || positionOf(edit) < position) return false;
    position = positionOf(edit);
  }
  return position <= ref.end - ref.start;
}

/** Streams the alignments of the rows that have errors. It yields one object again and again: copy what you keep. */
export function* readEdits(path: string): Generator<Alignment> {
  const descriptor = onFile("read", path, () => openSync(path, "r"));
  const buffer = new ByteWriter(2 * READ_BYTES);
  let at = 0;
  const has = (count: number): boolean => {
    while (buffer.length - at < count) {
      buffer.bytes.copyWithin(0, at, buffer.length);
      buffer.length -= at;
      at = 0;
      buffer.reserve(READ_BYTES);
      const read = onFile("read", path, () => readSync(descriptor, buffer.bytes, buffer.length, READ_BYTES, null));
      if (read === 0) return false;
      buffer.length += read;
    }
    return true;
  };
  const field = (index: number): number => buffer.view.getUint32(at + 4 * index, true);
  const alignment = emptyAlignment();
  try {
    while (has(1)) {
      const size = has(HEADER_BYTES) ? HEADER_BYTES + 4 * field(1) + field(2) + field(3) + field(4) : -1;
      if (size < 0 || size > MAX_RECORD_BYTES || field(0) > 1 || !has(size)) throw damaged(path);
      const { id, ref, hyp, edits } = alignment;
      alignment.unit = field(0) === 0 ? "word" : "character";
      edits.resize(field(1));
      for (let index = 0; index < edits.count; index++) edits.list[index] = field(5 + index);
      const start = at + HEADER_BYTES + 4 * edits.count;
      moveSpan(id, buffer, start, start + field(2));
      moveSpan(ref, buffer, id.end, id.end + field(3));
      moveSpan(hyp, buffer, ref.end, ref.end + field(4));
      if (!isConsistent(alignment)) throw damaged(path);
      at += size;
      yield alignment;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Gives the row of each record's id, or -1. Records come in the order of the rows, so it looks on from the last. */
export function rowFinder(ids: StringTable): (id: Span) => number {
  let row = -1;
  return ({ view, start, end }) => {
    row = ids.findOnward(row + 1, view, start, end);
    return row;
  };
}

export const textOf = ({ bytes, start, end }: Span): string => decode(bytes, start, end);

export function tokensIn(span: Span, unit: Alignment["unit"]): string[] {
  if (span.start === span.end) return [];
  return unit === "word" ? textOf(span).split(" ") : [...textOf(span)];
}

/** The alignment's columns: the reference token and the hypothesis token, null at a gap. */
export function pairsOf({ ref, hyp, unit, edits }: Alignment): [string | null, string | null][] {
  const refTokens = tokensIn(ref, unit);
  const hypTokens = tokensIn(hyp, unit);
  const pairs: [string | null, string | null][] = [];
  let inRef = 0;
  let inHyp = 0;
  const addHits = (until: number): void => {
    for (; inRef < Math.min(until, refTokens.length); inHyp++) pairs.push([refTokens[inRef], refTokens[inRef++]]);
  };
  for (const edit of edits.list.subarray(0, edits.count)) {
    addHits(positionOf(edit));
    const refToken = kindOf(edit) === INSERTION ? null : (refTokens[inRef++] ?? null);
    pairs.push([refToken, kindOf(edit) === DELETION ? null : (hypTokens[inHyp++] ?? null)]);
  }
  addHits(refTokens.length);
  return pairs;
}
