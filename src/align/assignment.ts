import { munkres } from "munkres";

/**
 * Pairs rows with columns, one to one and as many as the shorter side has, for the greatest sum of gains.
 * Returns each row's column, or -1. Whole numbers keep it exact.
 */
export function bestPairing(gains: readonly Float64Array[]): number[] {
  const partners = gains.map(() => -1);
  if (gains.length === 0 || gains[0].length === 0) return partners;
  for (const [row, column] of munkres(gains.map((ofRow) => ofRow.map((gain) => -gain)))) partners[row] = column;
  return partners;
}
