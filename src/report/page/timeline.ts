import { type Lanes, pairsIn, timelineIn } from "../../compare/explain/speakers.js";
import type { RowDetail } from "../../metrics/details-file.js";
import { type Lane, TIMELINE_STEPS, type Timeline } from "./data.js";

/** Turns that meet on the timeline's steps are joined, and none is too short to be seen. */
function stepsOf(times: readonly number[], from: number, to: number): number[] {
  const steps: number[] = [];
  const stepAt = (time: number): number => Math.round((TIMELINE_STEPS * (time - from)) / (to - from));
  for (let at = 0; at + 1 < times.length; at += 2) {
    const start = Math.min(stepAt(times[at]), TIMELINE_STEPS - 1);
    const end = Math.max(stepAt(times[at + 1]), start + 1);
    if (start <= (steps.at(-1) ?? -1)) steps[steps.length - 1] = Math.max(end, steps[steps.length - 1]);
    else steps.push(start, end);
  }
  return steps;
}

/** A row's speakers in this run and in the baseline's. Undefined where its detail has no times. */
export function timelineOf(detail: RowDetail, oldDetail: RowDetail | undefined): Timeline | undefined {
  const [now, then] = [timelineIn(detail), timelineIn(oldDetail)];
  if (!now) return undefined;
  const times = [now.ref, now.hyp, then?.hyp ?? []].flat().flatMap((lane) => lane.times);
  const from = times.reduce((first, time) => Math.min(first, time), Infinity);
  const to = times.reduce((last, time) => Math.max(last, time), -Infinity);
  if (!(to > from)) return undefined;

  const groups = new Map<string | Lane, Lane[]>();
  const add = (side: Lane["side"], lanes: Lanes, partnerOf: (speaker: string) => string | null | undefined): void => {
    for (const { speaker, times } of lanes) {
      const lane = { side, speaker, steps: stepsOf(times, from, to) };
      const key = partnerOf(speaker) ?? lane;
      groups.set(key, [...(groups.get(key) ?? []), lane]);
    }
  };
  const partnersIn = (each: RowDetail | undefined): ((speaker: string) => string | null | undefined) => {
    const partners = new Map(pairsIn(each)?.map(({ ref, hyp }) => [hyp, ref]));
    return (speaker) => partners.get(speaker);
  };
  add("Ref", now.ref, (speaker) => speaker);
  if (then) add("Old", then.hyp, partnersIn(oldDetail));
  add(then ? "New" : "Hyp", now.hyp, partnersIn(detail));
  return { from, to, groups: [...groups.values()] };
}
