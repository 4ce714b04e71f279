/** Matching takes this many steps a word at most. */
export const MOST_PHRASE_WORDS = 100;

interface Node<T> {
  value?: T;
  next?: Map<string, Node<T>>;
}

/** Sequences of words, each with a value, and the search for them in a text. */
export class PhraseMap<T> {
  private readonly root: Node<T> = {};
  /** The number of words in the longest phrase. */
  longest = 0;

  /** Returns the value that the phrase had before. A phrase of no words is left out. */
  set(words: readonly string[], value: T): T | undefined {
    if (words.length === 0) return undefined;
    let node = this.root;
    for (const word of words) {
      node.next ??= new Map();
      const child = node.next.get(word) ?? {};
      node.next.set(word, child);
      node = child;
    }
    const before = node.value;
    node.value = value;
    this.longest = Math.max(this.longest, words.length);
    return before;
  }

  /** The longest phrase that starts at this word, and the index after its last. */
  at(words: readonly string[], start: number): { end: number; value: T } | undefined {
    let found: { end: number; value: T } | undefined;
    let node: Node<T> | undefined = this.root;
    for (let end = start + 1; node && end <= words.length; end++) {
      node = node.next?.get(words[end - 1]);
      if (node?.value !== undefined) found = { end, value: node.value };
    }
    return found;
  }
}
