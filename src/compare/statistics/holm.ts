/** Which tests are significant, so that the chance of any false one among them is at most `alpha` (Holm, 1979). */
export function significantByHolm(pValues: readonly number[], alpha: number): boolean[] {
  const isSignificant = pValues.map(() => false);
  const ascending = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  for (const [passed, test] of ascending.entries()) {
    if (!(pValues[test] <= alpha / (pValues.length - passed))) break;
    isSignificant[test] = true;
  }
  return isSignificant;
}
