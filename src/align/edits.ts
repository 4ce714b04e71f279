export const SUBSTITUTION = 1;
export const DELETION = 2;
export const INSERTION = 3;

/** An edit is one integer: the index of the reference token that it replaces, drops or precedes, and its kind. */
export const editAt = (position: number, kind: number): number => (position << 2) | kind;
export const positionOf = (edit: number): number => edit >> 2;
export const kindOf = (edit: number): number => edit & 3;

/** The errors of one alignment; every other token is a hit. Aligners overwrite one in place, to allocate nothing. */
export class Edits {
  /** The first `count` entries are the edits, in reading order. */
  list = new Int32Array(256);
  count = 0;

  /** Makes room for `count` edits and drops the old ones. */
  resize(count: number): void {
    if (count > this.list.length) this.list = new Int32Array(2 * count);
    this.count = count;
  }
}
