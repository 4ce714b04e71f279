import { isTime } from "../../../inputs/segments/records.js";
import { plural } from "../../../support/numbers.js";
import type { Field } from "../../field.js";
import type { Doubt } from "../../metric.js";
import type { Totals } from "../../table.js";
import { collarOption } from "../options.js";
import { errorRate, SPEAKER_TIME } from "../outputs.js";
import { bothSides, type Side, type Turn } from "../session-row.js";
import { extentOf, scoreTurns } from "../speaker-time.js";
import {
  type Group,
  GroupMetric,
  jsonOf,
  percentOrNull,
  timestampsIn,
  type UtteranceGroupOptions,
} from "./group-metric.js";

export interface UtteranceGroupDEROptions extends UtteranceGroupOptions {
  /** The seconds on each side of a reference boundary that are not scored. The default is 0.25. */
  collar?: number | null;
}

/** A block's timestamps pair up in turn. As in ESPnet3, of two turns with the same times only the later counts. */
function turnsIn(group: Group, side: Side): Turn[] {
  const turns = new Map<string, Turn>();
  for (const [speaker, block] of group[side].entries()) {
    const times = timestampsIn(block);
    if (!times.every(isTime)) throw group.refuse(side, "a timestamp is too large to be seconds. Correct it.");
    for (let at = 1; at < times.length; at += 2) {
      const [start, end] = [times[at - 1], times[at]];
      if (end > start) turns.set(`${start} ${end}`, { start, end, speaker: String(speaker) });
    }
  }
  return [...turns.values()];
}

/** DER within each utterance group, from its timestamps, by pyannote's rules from 0 to the reference's end. */
export class UtteranceGroupDER extends GroupMetric {
  static override outputs: readonly Field[] = errorRate("ug_DER", SPEAKER_TIME);
  static override runsOnThreads = true;

  override artifactStem = "der";

  constructor(options: UtteranceGroupDEROptions) {
    super(options, { collar: collarOption(0.25) });
  }

  /** @internal */
  protected measureGroup(group: Group): Totals {
    const turns = bothSides((side) => turnsIn(group, side));
    const regions = extentOf(turns.ref).map(({ end }) => ({ start: 0, end }));
    const { collar = 0 } = this.settings;
    const { time } = scoreTurns(turns, { regions, collar, skipsOverlap: false, rules: "pyannote" }, group.refuse);
    const speakers = this.speakersIn(group.ref).length;
    const isTimed = regions.length > 0;
    const keyed = (amount: number): Record<string, number> => (isTimed ? { [speakers]: amount } : {});
    group.sink?.tally("untimedGroups", Number(!isTimed));
    return {
      ...time,
      errors_by_speakers: keyed(time.missed + time.false_alarm + time.confusion),
      scored_by_speakers: keyed(time.scored),
      groups_by_speakers: keyed(1),
    };
  }

  override doubts({ untimedGroups }: Readonly<Record<string, number>>): Doubt[] {
    if (!untimedGroups) return [];
    return [{ message: `DER leaves out ${plural(untimedGroups, "group")} whose reference has no pair of timestamps.` }];
  }

  override writeArtifacts(testDir: string): void {
    const [errors, scored, groups] = ["errors", "scored", "groups"].map((name) =>
      this.sumsByKey(`${name}_by_speakers`),
    );
    const entries = Object.entries(groups).map(
      ([speakers, count]) =>
        [speakers, { der: percentOrNull(errors[speakers], scored[speakers]), num_groups: count }] as const,
    );
    this.writeSideFile(testDir, "_by_num_speakers.json", jsonOf(entries));
  }
}
