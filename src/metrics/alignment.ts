import { Edits } from "../align/edits.js";
import type { TokenUnit } from "../text/tokens.js";

/** Part of a buffer of UTF-8. */
export interface Span {
  bytes: Uint8Array;
  view: DataView;
  start: number;
  end: number;
}

/** One utterance as it was scored: the prepared texts, in which single spaces part words, and the errors. */
export interface Alignment {
  id: Span;
  ref: Span;
  hyp: Span;
  unit: TokenUnit;
  edits: Edits;
}

export function emptySpan(): Span {
  const bytes = new Uint8Array(0);
  return { bytes, view: new DataView(bytes.buffer), start: 0, end: 0 };
}

/** Spans are moved rather than made, since there are millions. */
export function moveSpan(span: Span, within: Pick<Span, "bytes" | "view">, start: number, end: number): void {
  span.bytes = within.bytes;
  span.view = within.view;
  span.start = start;
  span.end = end;
}

export const emptyAlignment = (): Alignment => ({
  id: emptySpan(),
  ref: emptySpan(),
  hyp: emptySpan(),
  unit: "word",
  edits: new Edits(),
});
