/** The first of a stream in a given order, without keeping the rest. */
export class Top<T> {
  private readonly kept: T[] = [];
  /** The last that survived the latest cut. */
  private bar: T | undefined;

  constructor(
    private readonly most: number,
    private readonly order: (a: T, b: T) => number,
  ) {}

  get items(): T[] {
    this.cut();
    return this.kept;
  }

  offer(item: T): void {
    if (this.bar !== undefined && this.order(item, this.bar) >= 0) return;
    if (this.kept.push(item) >= 2 * this.most) this.cut();
  }

  private cut(): void {
    this.kept.sort(this.order).splice(this.most);
    this.bar = this.kept[this.most - 1];
  }
}
