/** Python's `round(value, places)`: the exact binary value, with ties to even. */
export function roundHalfEven(value: number, places: number): number {
  // A tie is an odd multiple of 2^-(places+1); toFixed is exact for every other value.
  const halves = value * 2 ** (places + 1);
  if (!Number.isInteger(halves) || halves % 2 === 0) return Number(value.toFixed(places));
  const below = Math.floor(value * 10 ** places);
  return (below % 2 === 0 ? below : below + 1) / 10 ** places;
}

/** With commas between thousands. `Intl` is slow to load, and differs between machines. */
export const formatCount = (count: number): string =>
  String(Number(count.toFixed(2))).replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ",");

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Without the traces of binary arithmetic. */
export const tidied = (value: number): number => Number(value.toPrecision(12)) + 0;
