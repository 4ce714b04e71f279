/** Past this, the distribution hardly changes, and the series below would only grow longer. */
const MOST_FREEDOM = 2000;

/** The chance that Student's t is further from zero than this (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
export function twoSidedTail(t: number, degreesOfFreedom: number): number {
  const freedom = Math.min(degreesOfFreedom, MOST_FREEDOM);
  const angle = Math.atan(Math.abs(t) / Math.sqrt(freedom));
  const cosine = Math.cos(angle);
  const isOdd = freedom % 2 === 1;
  let series = 0;
  for (let power = isOdd ? 1 : 0, term = cosine ** power; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const within = isOdd ? ((angle + Math.sin(angle) * series) * 2) / Math.PI : Math.sin(angle) * series;
  return Math.max(0, 1 - within);
}
