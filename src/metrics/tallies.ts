// A tally is a sum over rows. It may name one of those rows, so that a warning can give an example.
// The example is an entry of its own, `<name> e.g. <id>`, so tallies stay numbers by name wherever they are kept.

export type Tallies = Record<string, number>;

const EXAMPLE = " e.g. ";

export const exampleEntry = (name: string, id: string): Tallies => ({ [name + EXAMPLE + id]: 1 });

/** The least id, by its bytes, among the rows that a tally counted. */
export function exampleOf(tallies: Readonly<Tallies>, name: string): string | undefined {
  const prefix = name + EXAMPLE;
  return Object.keys(tallies)
    .find((key) => key.startsWith(prefix))
    ?.slice(prefix.length);
}

/** Adds the sums and keeps the lesser example, so the result does not depend on the order of the parts. */
export function addTallies(into: Tallies, part: Readonly<Tallies>): void {
  for (const key in part) {
    const split = key.indexOf(EXAMPLE);
    if (split < 0) {
      into[key] = (into[key] ?? 0) + part[key];
      continue;
    }
    const [name, id] = [key.slice(0, split), key.slice(split + EXAMPLE.length)];
    const known = exampleOf(into, name);
    if (known !== undefined && Buffer.compare(Buffer.from(known), Buffer.from(id)) <= 0) continue;
    if (known !== undefined) delete into[name + EXAMPLE + known];
    into[key] = 1;
  }
}
