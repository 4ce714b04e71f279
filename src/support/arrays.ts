/** Joins arrays as they come. Keeping them all to the end would take their memory twice. */
export class Appender {
  private values = new Uint32Array(0);
  private length = 0;

  add(part: Uint32Array): void {
    if (this.length + part.length > this.values.length) {
      // Pages that stay unwritten cost nothing.
      const larger = new Uint32Array(4 * this.length + part.length);
      larger.set(this.whole());
      this.values = larger;
    }
    this.values.set(part, this.length);
    this.length += part.length;
  }

  whole(): Uint32Array {
    return this.values.subarray(0, this.length);
  }
}

export function joinArrays(parts: readonly Uint32Array[]): Uint32Array {
  const all = new Appender();
  for (const part of parts) all.add(part);
  return all.whole();
}

/** The same loop for the one kind of array that is long. V8 makes a loop that has seen many kinds five times slower. */
function sumOfFloats(values: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

export function sumOf(values: ArrayLike<number>): number {
  if (values instanceof Float64Array) return sumOfFloats(values);
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
