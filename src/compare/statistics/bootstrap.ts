import type { Interval } from "./interval.js";
import { Random } from "./random.js";
import type { Units } from "./units.js";

// The paired percentile bootstrap of a difference in error rates (Bisani and Ney, ICASSP 2004).
//
// A draw takes as many units as there are, with replacement. In a large set, only the units that changed most are
// taken one by one. The others are many and each is small beside those, so their sum is taken from the normal
// distribution with their mean and covariance. A draw then costs the same at any size, and outliers keep their skew.

const DRAWS = 10_000;
const SEED = 2004;
/** The units that are taken one by one, where there are more than twice as many. */
const SINGLED_OUT = 200;

type Unit = [change: number, tokens: number];

/** Sums over units. Each term is a multiple of a power of two, so they are exact in any order. */
class Moments {
  count = 0;
  change = 0;
  tokens = 0;
  changeSquares = 0;
  tokenSquares = 0;
  products = 0;

  add(change: number, tokens: number, times: 1 | -1): void {
    this.count += times;
    this.change += times * change;
    this.tokens += times * tokens;
    this.changeSquares += times * change * change;
    this.tokenSquares += times * tokens * tokens;
    this.products += times * change * tokens;
  }
}

/** Negative if the unit comes before the other. Units that tie are the same to a draw. */
const rank = (change: number, tokens: number, other: Unit): number =>
  Math.abs(other[0]) - Math.abs(change) || other[1] - tokens || other[0] - change;

function sum(values: Uint32Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

function divide(after: Units, before: Units): { singles: Unit[]; rest: Moments } {
  const rateBefore = sum(before.errors) / sum(before.tokens);
  const rest = new Moments();
  const singles: Unit[] = [];
  const sort = (): Unit[] => singles.sort((a, b) => rank(a[0], a[1], b));
  let last: Unit | undefined;
  for (let unit = 0; unit < after.errors.length; unit++) {
    const tokens = after.tokens[unit];
    if (tokens + after.errors[unit] + before.tokens[unit] + before.errors[unit] === 0) continue;
    // With alternations, two hypotheses may meet references of different lengths. That moves the rate too.
    const lengthening = tokens - before.tokens[unit];
    const allowance = lengthening === 0 ? 0 : Math.round(256 * rateBefore * lengthening) / 256;
    const change = after.errors[unit] - before.errors[unit] - allowance;
    rest.add(change, tokens, 1);
    if (last && rank(change, tokens, last) >= 0) continue;
    if (singles.push([change, tokens]) <= 2 * SINGLED_OUT) continue;
    sort().length = SINGLED_OUT;
    last = singles[SINGLED_OUT - 1];
  }
  sort();
  if (last) singles.length = SINGLED_OUT;
  for (const [change, tokens] of singles) rest.add(change, tokens, -1);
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
function shapeOf(rest: Moments): Record<"change" | "tokens" | "changeSpread" | "shared" | "tokenSpread", number> {
  const count = Math.max(1, rest.count);
  const [change, tokens] = [rest.change / count, rest.tokens / count];
  const changeSpread = Math.sqrt(Math.max(0, rest.changeSquares / count - change ** 2));
  const shared = changeSpread && (rest.products / count - change * tokens) / changeSpread;
  const tokenSpread = Math.sqrt(Math.max(0, rest.tokenSquares / count - tokens ** 2 - shared ** 2));
  return { change, tokens, changeSpread, shared, tokenSpread };
}

/** The difference in points, after minus before, in each draw, in ascending order. Both sides have the same units. */
export function resample(after: Units, before: Units): Float64Array {
  const { singles, rest } = divide(after, before);
  if (singles.every(([change]) => change === 0)) return new Float64Array(1);
  const changes = Float64Array.from(singles, ([change]) => change);
  const lengths = Float64Array.from(singles, ([, tokens]) => tokens);
  const shape = shapeOf(rest);
  const random = new Random(SEED);
  const drawOnce = (fromSingles: number): number => {
    const fromRest = singles.length + rest.count - fromSingles;
    const [first, second] = [Math.sqrt(fromRest) * random.normal(), Math.sqrt(fromRest) * random.normal()];
    let change = fromRest * shape.change + first * shape.changeSpread;
    let tokens = fromRest * shape.tokens + first * shape.shared + second * shape.tokenSpread;
    for (let taken = 0; taken < fromSingles; taken++) {
      const unit = (random.uniform() * changes.length) | 0;
      change += changes[unit];
      tokens += lengths[unit];
    }
    return (100 * change) / Math.max(1, tokens);
  };
  return Float64Array.from(singlesPerDraw(singles.length, rest.count), drawOnce).sort();
}

/** The central share `confidence` of the draws. */
export function percentiles(draws: Float64Array, confidence: number): Interval {
  const outside = Math.floor(((1 - confidence) / 2) * (draws.length - 1));
  return [draws[outside], draws[draws.length - 1 - outside]];
}
