export const bytesOf = (text: string): number => Buffer.byteLength(text);

/** A run of items, such as a table's rows. Its opening and closing are written only around some item. */
export class Section {
  private readonly items: [position: number, text: string][] = [];

  constructor(
    private readonly opening: string,
    private readonly closing: string,
  ) {}

  get size(): number {
    return this.items.length;
  }

  costOf(text: string): number {
    return bytesOf(text) + (this.size === 0 ? bytesOf(this.opening + this.closing) : 0);
  }

  add(position: number, text: string): void {
    this.items.push([position, text]);
  }

  toString(): string {
    const texts = this.items.toSorted(([a], [b]) => a - b).map(([, text]) => text);
    return this.size === 0 ? "" : this.opening + texts.join("") + this.closing;
  }
}

export interface Item {
  section: Section;
  position: number;
  /** Its forms, from the fullest to the shortest. They are only written if the item's turn comes. */
  forms: (() => string)[];
}

/** Puts items into their sections, the most important first, until one does not fit. Returns those that are left. */
export function fill(items: Item[], budget: number): Item[] {
  let room = budget;
  const place = ({ section, position, forms }: Item): boolean =>
    forms.some((write) => {
      const text = write();
      const cost = section.costOf(text);
      if (cost > room) return false;
      room -= cost;
      section.add(position, text);
      return true;
    });
  const first = items.findIndex((item) => !place(item));
  return first < 0 ? [] : items.slice(first);
}
