import { numberIn, type RowTable, type Totals } from "../table.js";
import { NgramMatcher, ngramCount } from "./ngrams.js";
import { eachWordPair, type Sentences } from "./word-pairs.js";

export const ORDERS = [1, 2, 3, 4];
/** Where the columns after the matches lie. */
const [IN_HYP, REF_LENGTH] = [ORDERS.length, 2 * ORDERS.length];

export const bleuColumns = (suffix = ""): string[] => [
  ...["matched", "hyp"].flatMap((kind) => ORDERS.map((order) => `${kind}_${order}grams${suffix}`)),
  `ref_tokens${suffix}`,
];

export function countBleu(
  sentences: Sentences,
  names: readonly string[],
  tokenise: (text: string) => string,
): RowTable {
  const size = sentences.ref.length;
  const values = new Uint32Array(size * names.length);
  const matcher = new NgramMatcher();
  eachWordPair(sentences, tokenise, (row, ref, hyp) => {
    const at = row * names.length;
    matcher.match(ref, hyp, ORDERS.length, values, at);
    for (const order of ORDERS) values[at + IN_HYP + order - 1] = ngramCount(hyp.length, order);
    values[at + REF_LENGTH] = ref.length;
  });
  return { size, names, values };
}

export interface Bleu {
  score: number;
  penalty: number;
  precisions: number[];
  hypLength: number;
  refLength: number;
}

/** Papineni et al. (2002), with sacrebleu's smoothing: the k-th order with no match gets 1 / 2^k of one. */
export function bleuFrom(totals: Totals, names: readonly string[]): Bleu {
  const sums = names.map((name) => numberIn(totals, name));
  const [hypLength, refLength] = [sums[IN_HYP], sums[REF_LENGTH]];
  const penalty = hypLength >= refLength ? 1 : Math.exp(1 - refLength / hypLength);
  let halvings = 0;
  const precisions = ORDERS.map((_, at) => {
    const inHyp = sums[IN_HYP + at];
    if (sums[0] === 0 || inHyp === 0) return 0;
    return sums[at] > 0 ? (100 * sums[at]) / inHyp : 100 / (2 ** ++halvings * inHyp);
  });
  const logs = precisions.reduce((sum, precision) => sum + Math.log(precision), 0);
  return { score: penalty * Math.exp(logs / ORDERS.length), penalty, precisions, hypLength, refLength };
}
