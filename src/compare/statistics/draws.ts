/** The central share `confidence` of draws that are in ascending order. Undefined if there are none. */
export function percentiles(draws: Float64Array, confidence: number): [low: number, high: number] | undefined {
  const outside = Math.floor(((1 - confidence) / 2) * (draws.length - 1));
  return draws.length > 0 ? [draws[outside], draws[draws.length - 1 - outside]] : undefined;
}
