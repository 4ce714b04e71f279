import type { Run } from "../run/run.js";
import type { Best, Line, Point } from "../run/stored/history.js";
import { HISTORY_LENGTH } from "../run/stored/history.js";
import { tidied } from "../support/numbers.js";
import { Comparison } from "./comparison.js";
import type { Score } from "./score.js";
import { counterpartIn } from "./score.js";

/** The earlier runs of a score on today's yardstick. */
export interface Past {
  /** Oldest first. */
  points: Point[];
  /** For the score and for each kind of its errors: the best of those runs, with the change from there to today. */
  best: Best[];
}

/** With no direction known, any change is for the worse. */
export const worseningOf = (delta: number, higherIsBetter: boolean | undefined): number =>
  higherIsBetter === undefined ? Math.abs(delta) : higherIsBetter ? -delta : delta;

/** What a sum of many changes may be off by. */
export const slackOf = ({ value }: Best): number => 1e-9 * Math.abs(value) + 1e-12;

/** Undefined where the yardstick has changed. Added utterances leave it as it is, and are left out of the change. */
function deltaOf(comparison: Comparison | undefined): number | undefined {
  if (!comparison?.earlier || comparison.uncompared) return undefined;
  const { score, earlier, pairing } = comparison;
  const { added = 0, removed = 0, edited = 0 } = pairing?.leftOut ?? {};
  if (removed + edited > 0) return undefined;
  // `change` also resamples, which takes far longer.
  if (added > 0) return comparison.change?.delta;
  return score.exact === undefined || earlier.exact === undefined
    ? score.value - earlier.value
    : score.exact - earlier.exact;
}

/** The best run of a line that ends at the comparison's earlier side. */
function bestOf(comparison: Comparison, of: string | undefined, line?: Line): Best[] {
  const part = comparison.of(of);
  const delta = deltaOf(part);
  if (!part?.earlier || delta === undefined) return [];
  const last = { of, revision: line?.points.at(-1)?.revision, value: part.earlier.value, delta: 0 };
  const best = line?.best?.find((each) => each.of === of) ?? last;
  return [{ ...best, delta: tidied(best.delta + delta) }];
}

const directionOf = ({ higherIsBetter }: Comparison, of: string | undefined): boolean | undefined =>
  of === undefined ? higherIsBetter : false;

function pastOf(withBaseline: Comparison, withStored: Comparison, line: Line | undefined): Past {
  const { earlier } = withStored;
  if (!earlier || deltaOf(withStored) === undefined) return { points: [], best: [] };
  const kinds = [undefined, ...(withStored.score.rate?.errors ?? [])];
  const best = kinds.flatMap((of) => {
    const [stored] = bestOf(withStored, of, line);
    // A baseline that was scored again may be later than the stored results, and better.
    const [baseline] = withBaseline === withStored ? [] : bestOf(withBaseline, of);
    const lead = (each: Best): number => worseningOf(each.delta, directionOf(withStored, of));
    return (stored && baseline && lead(baseline) > lead(stored) + slackOf(stored) ? baseline : stored) ?? [];
  });
  return { points: (line?.points ?? [{ value: earlier.value }]).slice(-HISTORY_LENGTH), best };
}

const keyOf = (...names: string[]): string => JSON.stringify(names);
const keyOfScore = ({ metric, output, testSet }: Score): string => keyOf(metric.key, output.name, testSet);

/** Each score's past: that of the stored run, or else only the baseline. */
export function pastsOf(comparisons: readonly Comparison[], stored: Run | undefined): Map<Comparison, Past> {
  const lines = new Map(stored?.history?.map((line) => [keyOf(line.metric, line.output, line.testSet), line]));
  return new Map(
    comparisons.map((comparison) => {
      const earlier = stored && counterpartIn(stored, comparison.score);
      const isBaseline = !earlier || earlier.measurement === comparison.earlier?.measurement;
      const withStored = isBaseline ? comparison : new Comparison(comparison.score, earlier);
      return [comparison, pastOf(comparison, withStored, earlier && lines.get(keyOfScore(earlier)))];
    }),
  );
}

/** What later runs have to beat, where that is not today's. A tie goes to today's. */
export function unbeaten(comparison: Comparison, { best }: Past): Best[] {
  return best.filter((each) => worseningOf(each.delta, directionOf(comparison, each.of)) > slackOf(each));
}
