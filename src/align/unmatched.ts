/** How often each token occurs. All zero between calls. */
let occurrences = new Int32Array(1024);

/** No more than the distance: a token of the longer side is an error unless the other has one like it to spare. */
export function unmatchedTokens(ref: Int32Array, hyp: Int32Array): number {
  let union = 0;
  for (let at = 0; at < ref.length; at++) union |= ref[at];
  if (union >= occurrences.length) occurrences = new Int32Array(2 * union);
  const left = occurrences;
  let shared = 0;
  for (let at = 0; at < ref.length; at++) left[ref[at]]++;
  for (let at = 0; at < hyp.length; at++) {
    if (hyp[at] > union || left[hyp[at]] === 0) continue;
    left[hyp[at]]--;
    shared++;
  }
  for (let at = 0; at < ref.length; at++) left[ref[at]] = 0;
  return Math.max(ref.length, hyp.length) - shared;
}
