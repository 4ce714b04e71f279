import type { Run } from "../run/run.js";
import type { Best, Line, Point } from "../run/stored/history.js";
import { tidied } from "../support/numbers.js";
import { Comparison } from "./comparison.js";
import type { Score } from "./score.js";
import { counterpartIn } from "./score.js";

/** How many earlier runs a result carries forward. The best of them is remembered even after it drops out. */
const HISTORY_LENGTH = 50;

/** The earlier runs of a score on today's yardstick. */
export interface Past {
  /** Oldest first. */
  points: Point[];
  /** For the score and for each kind of its errors: the best of those runs, with the change from there to today. */
  best: Best[];
}

export interface Sources {
  /** The results whose history the run continues. */
  stored: Run | undefined;
  /** That of the baseline, where an entry point knows it. */
  revision: string | undefined;
  /** For an earlier score that has no stored point. */
  pointOf(score: Score): Point;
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
function bestOf(comparison: Comparison, of: string | undefined, revision: string | undefined, line?: Line): Best[] {
  const part = comparison.of(of);
  const delta = deltaOf(part);
  if (!part?.earlier || delta === undefined) return [];
  const best = line?.best?.find((each) => each.of === of) ?? { of, revision, value: part.earlier.value, delta: 0 };
  return [{ ...best, delta: tidied(best.delta + delta) }];
}

const directionOf = ({ higherIsBetter }: Comparison, of: string | undefined): boolean | undefined =>
  of === undefined ? higherIsBetter : false;

function pastOf(withBaseline: Comparison, withStored: Comparison, line: Line | undefined, sources: Sources): Past {
  const { earlier } = withStored;
  if (!earlier || deltaOf(withStored) === undefined) return { points: [], best: [] };
  const isBaseline = withBaseline === withStored;
  const points = line?.points ?? [{ revision: isBaseline ? sources.revision : undefined, ...sources.pointOf(earlier) }];
  const kinds = [undefined, ...(withStored.score.rate?.errors ?? [])];
  const best = kinds.flatMap((of) => {
    const [stored] = bestOf(withStored, of, points.at(-1)?.revision, line);
    // A baseline that was scored again may be later than the stored results, and better.
    const [baseline] = isBaseline ? [] : bestOf(withBaseline, of, sources.revision);
    const lead = (each: Best): number => worseningOf(each.delta, directionOf(withStored, of));
    return (stored && baseline && lead(baseline) > lead(stored) + slackOf(stored) ? baseline : stored) ?? [];
  });
  return { points: points.slice(-HISTORY_LENGTH), best };
}

const keyOf = (...names: string[]): string => JSON.stringify(names);
const keyOfScore = ({ metric, output, testSet }: Score): string => keyOf(metric.key, output.name, testSet);

/** Each score's past: that of the stored run, or else only the baseline. */
export function pastsOf(comparisons: readonly Comparison[], sources: Sources): Map<Comparison, Past> {
  const { stored } = sources;
  const lines = new Map(stored?.history?.map((line) => [keyOf(line.metric, line.output, line.testSet), line]));
  return new Map(
    comparisons.map((comparison) => {
      const earlier = stored && counterpartIn(stored, comparison.score);
      const isBaseline = !earlier || earlier.measurement === comparison.earlier?.measurement;
      const withStored = isBaseline ? comparison : new Comparison(comparison.score, earlier);
      return [comparison, pastOf(comparison, withStored, earlier && lines.get(keyOfScore(earlier)), sources)];
    }),
  );
}

/** What later runs have to beat, where that is not today's. A tie goes to today's. */
export function unbeaten(comparison: Comparison, { best }: Past): Best[] {
  return best.filter((each) => worseningOf(each.delta, directionOf(comparison, each.of)) > slackOf(each));
}
