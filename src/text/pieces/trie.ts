import type { Piece } from "./proto.js";

/** No such node, or no such piece. */
export const NONE = -1;
export const ROOT = 0;

/** The number of UTF-16 units in the character that starts at `at`. */
export function widthAt(text: string, at: number): number {
  return (text.charCodeAt(at) & 0xfc00) === 0xd800 ? 2 : 1;
}

/** The pieces as a trie over UTF-16 units. A node is the slot of its edge in one open-addressed table. */
export class PieceTrie {
  /** By node: the score of the piece that ends there, or minus infinity. */
  readonly scores: Float32Array;
  private readonly parents: Int32Array;
  private readonly units: Uint16Array;
  private readonly shift: number;

  constructor(pieces: Piece[]) {
    const mostNodes = pieces.reduce((sum, { text }) => sum + text.length, 1);
    this.shift = Math.clz32(2 * mostNodes);
    const size = 2 ** (32 - this.shift);
    this.scores = new Float32Array(size).fill(-Infinity);
    this.parents = new Int32Array(size).fill(NONE);
    this.units = new Uint16Array(size);
    this.parents[ROOT] = size; // Taken, and nobody's child.
    for (const piece of pieces) this.add(piece);
  }

  child(node: number, unit: number): number {
    const slot = this.slotOf(node, unit);
    return this.parents[slot] === NONE ? NONE : slot;
  }

  /** The node reached from `node` along a part of the text. */
  descend(node: number, text: string, start: number, end: number): number {
    let reached = node;
    for (let at = start; at < end && reached !== NONE; at++) reached = this.child(reached, text.charCodeAt(at));
    return reached;
  }

  scoreOf(node: number): number {
    return node === NONE ? -Infinity : this.scores[node];
  }

  private add({ text, score }: Piece): void {
    let node = ROOT;
    for (let at = 0; at < text.length; at++) {
      const slot = this.slotOf(node, text.charCodeAt(at));
      this.parents[slot] = node;
      this.units[slot] = text.charCodeAt(at);
      node = slot;
    }
    this.scores[node] = score;
  }

  private slotOf(node: number, unit: number): number {
    const { parents, units } = this;
    let slot = (Math.imul(node, 0x85ebca6b) + Math.imul(unit, 0x9e3779b1)) >>> this.shift;
    while (parents[slot] !== NONE && (parents[slot] !== node || units[slot] !== unit)) {
      slot = (slot + 1) & (parents.length - 1);
    }
    return slot;
  }
}
