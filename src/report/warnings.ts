import { doubtsFrom } from "../metrics/error-rates/doubts.js";
import type { Run } from "../run/run.js";

/** One line for each doubt, naming all the metrics and test sets that it touches. */
export function warningsOf({ metrics }: Run): string[] {
  const doubts = new Map<string, { names: Set<string>; testSets: Set<string> }>();
  for (const { name, measurements } of metrics) {
    for (const { testSet, tallies, utterances } of measurements) {
      for (const doubt of doubtsFrom(tallies, utterances.ids.size)) {
        const { names, testSets } = doubts.get(doubt) ?? { names: new Set(), testSets: new Set() };
        doubts.set(doubt, { names: names.add(name), testSets: testSets.add(testSet) });
      }
    }
  }
  return [...doubts].map(
    ([doubt, { names, testSets }]) => `${[...names].join(", ")} on ${[...testSets].join(", ")}: ${doubt}`,
  );
}
