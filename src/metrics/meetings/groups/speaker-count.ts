import { byText } from "../../../inputs/segments/session.js";
import { mapValues } from "../../../support/records.js";
import type { Scores } from "../../contract.js";
import { Field } from "../../field.js";
import { numberIn, type Totals } from "../../table.js";
import { bothSides } from "../session-row.js";
import { type Group, GroupMetric, jsonOf, type UtteranceGroupOptions } from "./group-metric.js";

/** The share of utterance groups whose hypothesis has as many speakers as the reference. */
export class UtteranceGroupSpeakerCountAccuracy extends GroupMetric {
  static override outputs: readonly Field[] = [
    new Field("ug_spk_count_acc", "number", { higherIsBetter: true, places: 2 }),
  ];
  static override runsOnThreads = true;

  override artifactStem = "speaker_count";

  constructor(options: UtteranceGroupOptions) {
    super(options);
  }

  /** @internal */
  protected measureGroup(group: Group): Totals {
    const { ref, hyp } = bothSides((side) => this.speakersIn(group[side]).length);
    return {
      right: Number(ref === hyp),
      groups: 1,
      groups_by_speakers: { [ref]: 1 },
      confusion: { [`${ref}->${hyp}`]: 1 },
    };
  }

  override score(totals: Totals): Scores {
    return { ug_spk_count_acc: (100 * numberIn(totals, "right")) / numberIn(totals, "groups") };
  }

  override writeArtifacts(testDir: string): void {
    const confusion = this.sumsByKey("confusion");
    const accuracies = mapValues(this.sumsByKey("groups_by_speakers"), (groups, speakers) => ({
      accuracy: (100 * (confusion[`${speakers}->${speakers}`] ?? 0)) / groups,
      num_groups: groups,
    }));
    const report = {
      accuracy_by_num_ref_speakers: accuracies,
      confusion_ref_to_hyp: Object.fromEntries(Object.entries(confusion).sort(([a], [b]) => byText(a, b))),
    };
    this.writeSideFile(testDir, ".json", jsonOf(Object.entries(report)));
  }
}
