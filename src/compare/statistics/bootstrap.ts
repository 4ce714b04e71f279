import { Random } from "./random.js";

// The paired percentile bootstrap of a difference (Bisani and Ney, ICASSP 2004).
//
// A draw takes as many units as there are, with replacement. In a large set, only the units that changed most are
// taken one by one. The others are many and each is small beside those, so their sum is taken from the normal
// distribution with their mean and covariance. A draw then costs the same at any size, and outliers keep their skew.

const DRAWS = 10_000;
const SEED = 2004;
/** The units that are taken one by one, where there are more than twice as many. */
const SINGLED_OUT = 200;

type Drawn = [change: number, size: number];

/** Sums over units. Each term is a multiple of a power of two, so they are exact in any order. */
class Moments {
  count = 0;
  change = 0;
  size = 0;
  changeSquares = 0;
  sizeSquares = 0;
  products = 0;

  add(change: number, size: number, times: 1 | -1): void {
    this.count += times;
    this.change += times * change;
    this.size += times * size;
    this.changeSquares += times * change * change;
    this.sizeSquares += times * size * size;
    this.products += times * change * size;
  }
}

/** Negative if the unit comes before the other. Units that tie are the same to a draw. */
const rank = (change: number, size: number, other: Drawn): number =>
  Math.abs(other[0]) - Math.abs(change) || other[1] - size || other[0] - change;

function divide(changes: Float64Array, sizes: Float64Array): { singles: Drawn[]; rest: Moments } {
  const rest = new Moments();
  const singles: Drawn[] = [];
  const sort = (): Drawn[] => singles.sort((a, b) => rank(a[0], a[1], b));
  let last: Drawn | undefined;
  for (let unit = 0; unit < sizes.length; unit++) {
    const change = changes[unit];
    const size = sizes[unit];
    if (size === 0 && change === 0) continue;
    rest.add(change, size, 1);
    if (last && rank(change, size, last) >= 0) continue;
    if (singles.push([change, size]) <= 2 * SINGLED_OUT) continue;
    sort().length = SINGLED_OUT;
    last = singles[SINGLED_OUT - 1];
  }
  sort();
  if (last) singles.length = SINGLED_OUT;
  for (const [change, size] of singles) rest.add(change, size, -1);
  return { singles, rest };
}

/** For each draw, how many of its units are among the singles: the binomial distribution's quantiles, evenly spaced. */
function singlesPerDraw(singles: number, others: number): Int32Array {
  const counts = new Int32Array(DRAWS);
  if (others === 0) return counts.fill(singles);
  const all = singles + others;
  let count = 0;
  let chance = (others / all) ** all;
  let atMost = chance;
  for (let draw = 0; draw < DRAWS; draw++) {
    for (; atMost < (draw + 0.5) / DRAWS; atMost += chance) {
      chance *= ((all - count) / (count + 1)) * (singles / others);
      count++;
    }
    counts[draw] = count;
  }
  return counts;
}

/** A unit's mean, and the Cholesky factor of its covariance. */
function shapeOf(rest: Moments): Record<"change" | "size" | "changeSpread" | "shared" | "sizeSpread", number> {
  const count = Math.max(1, rest.count);
  const [change, size] = [rest.change / count, rest.size / count];
  const changeSpread = Math.sqrt(Math.max(0, rest.changeSquares / count - change ** 2));
  const shared = changeSpread && (rest.products / count - change * size) / changeSpread;
  const sizeSpread = Math.sqrt(Math.max(0, rest.sizeSquares / count - size ** 2 - shared ** 2));
  return { change, size, changeSpread, shared, sizeSpread };
}

/** For each draw of the units, 100 times the sum of their changes over that of their sizes, in ascending order. */
export function resample(unitChanges: Float64Array, sizes: Float64Array): Float64Array {
  const { singles, rest } = divide(unitChanges, sizes);
  if (singles.every(([change]) => change === 0)) return new Float64Array(1);
  const pairs = new Float64Array(singles.flat());
  const sums = new Float64Array(2);
  const shape = shapeOf(rest);
  const random = new Random(SEED);
  const drawOnce = (fromSingles: number): number => {
    const fromRest = singles.length + rest.count - fromSingles;
    const [first, second] = [Math.sqrt(fromRest) * random.normal(), Math.sqrt(fromRest) * random.normal()];
    sums[0] = fromRest * shape.change + first * shape.changeSpread;
    sums[1] = fromRest * shape.size + first * shape.shared + second * shape.sizeSpread;
    random.addPairs(pairs, fromSingles, sums);
    return (100 * sums[0]) / Math.max(1, sums[1]);
  };
  return Float64Array.from(singlesPerDraw(singles.length, rest.count), drawOnce).sort();
}
