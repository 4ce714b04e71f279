import { NONE, widthAt } from "./trie.js";

const SPACE = 0x20;
const ENDS_RULE = 0x100;
/** A unit's label, and the bit that marks a unit as a value, which no byte then equals. */
const LABEL = 0x800000ff | 0;
/** By the number of continuation bytes. */
const UTF8_LEAD = [0, 0xc0, 0xe0, 0xf0];

/**
 * A model's normalisation rules: the size of a darts-clone double array, that array, which maps UTF-8 to offsets,
 * and the zero-terminated replacements at those offsets.
 */
export class Charsmap {
  private readonly units: Int32Array;
  private readonly replacements: Buffer;
  private readonly decoded = new Map<number, string>();

  constructor(blob: Uint8Array) {
    // A copy, because the array must be aligned.
    const { buffer } = new Uint8Array(blob.length > 0 ? blob : [0, 0, 0, 0]);
    const size = new DataView(buffer).getUint32(0, true);
    this.units = new Int32Array(buffer, 4, size >>> 2);
    this.replacements = Buffer.from(buffer, 4 + size);
  }

  /** Whether some rule starts with a space. */
  get rewritesSpace(): boolean {
    return this.child(0, SPACE) !== NONE;
  }

  /** Applies the longest rule at each place in a word. Undefined if a rule could run on into a space after it. */
  apply(word: string): string | undefined {
    let result = "";
    let copied = 0;
    for (let start = 0; start < word.length; ) {
      let rule = NONE;
      let next = start + widthAt(word, start);
      for (let end = start, node = 0; node !== NONE; end += widthAt(word, end)) {
        if (this.units[node] & ENDS_RULE) {
          rule = node;
          next = end;
        }
        if (end === word.length) {
          if (this.child(node, SPACE) !== NONE) return undefined;
          break;
        }
        node = this.descend(node, word.codePointAt(end) ?? 0);
      }
      if (rule !== NONE) {
        result += word.slice(copied, start) + this.replacementOf(rule);
        copied = next;
      }
      start = next;
    }
    return result + word.slice(copied);
  }

  private childrenOf(node: number): number {
    const unit = this.units[node];
    return node ^ ((unit >>> 10) << ((unit & 0x200) >>> 6));
  }

  private child(node: number, byte: number): number {
    if (this.units.length === 0) return NONE;
    const at = this.childrenOf(node) ^ byte;
    return byte !== 0 && (this.units[at] & LABEL) === byte ? at : NONE;
  }

  private descend(node: number, codePoint: number): number {
    if (codePoint < 0x80) return this.child(node, codePoint);
    let left = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    let reached = this.child(node, UTF8_LEAD[left] | (codePoint >> (6 * left)));
    while (left-- > 0 && reached !== NONE) reached = this.child(reached, 0x80 | ((codePoint >> (6 * left)) & 0x3f));
    return reached;
  }

  private replacementOf(rule: number): string {
    const start = this.units[this.childrenOf(rule)] & 0x7fffffff;
    let text = this.decoded.get(start);
    if (text === undefined) {
      text = this.replacements.toString("utf8", start, this.replacements.indexOf(0, start));
      this.decoded.set(start, text);
    }
    return text;
  }
}
