/** The names of 0 to 19. */
export const UNITS = (
  "zero one two three four five six seven eight nine " +
  "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split(" ");

/** The names of 20, 30 ... 90. */
export const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** The names of 10^3, 10^6 ... 10^33. */
export const THOUSANDS =
  "thousand million billion trillion quadrillion quintillion sextillion septillion octillion nonillion decillion".split(
    " ",
  );

const IRREGULAR_ORDINALS = new Map([
  ["one", "first"],
  ["two", "second"],
  ["three", "third"],
  ["five", "fifth"],
  ["eight", "eighth"],
  ["nine", "ninth"],
  ["twelve", "twelfth"],
]);

export function ordinalOf(name: string): string {
  return IRREGULAR_ORDINALS.get(name) ?? `${name.replace(/y$/, "ie")}th`;
}
