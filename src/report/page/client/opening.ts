import type { Report, Result } from "../../../run/stored/report.js";
import { explainedResults, isAlarming, judgedResults } from "../../wording.js";

/** Whether its tokens are about whole utterances, as words are in Mandarin, while another result has much finer ones. */
function isCoarse({ rate, utterances, testSet }: Result, all: Result[]): boolean {
  if (!rate || rate.size >= 2 * utterances) return false;
  return all.some((other) => other.testSet === testSet && other.rate && other.rate.size >= 3 * rate.size);
}

/** The result to start on: one that failed, else one that got worse, else the first. Coarse ones come last of each. */
export function openingResult(report: Report, canChoose: (result: Result) => boolean): Result | undefined {
  const fine = { ...report, results: report.results.filter((result) => !isCoarse(result, report.results)) };
  const alarming = (some: Report) =>
    judgedResults(some)
      .filter(isAlarming)
      .sort((a, b) => a.rank - b.rank);
  return [
    ...alarming(fine),
    ...alarming(report),
    ...explainedResults(fine).main,
    ...judgedResults(fine),
    ...judgedResults(report),
  ]
    .map(({ result }) => result)
    .find(canChoose);
}
