/** The first few of a stream in a given order, without keeping the rest. */
export class Top<T> {
  readonly items: T[] = [];

  constructor(
    private readonly most: number,
    private readonly order: (a: T, b: T) => number,
  ) {}

  offer(item: T): void {
    const { items, most, order } = this;
    if (items.length === most && order(item, items[most - 1]) >= 0) return;
    items.push(item);
    items.sort(order).splice(most);
  }
}
