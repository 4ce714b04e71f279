import { errorsIn, lengthOf } from "../../../align/counts.js";
import type { Field } from "../../field.js";
import { COUNT_NAMES } from "../../rate.js";
import type { State } from "../../state.js";
import type { Totals } from "../../table.js";
import { errorRate } from "../outputs.js";
import { pairSpeakers, UNTIMED } from "../pairing.js";
import { bothSides } from "../session-row.js";
import { checkTokens, Lexicon } from "../tokens.js";
import { type Group, GroupMetric, jsonOf, percentOrNull, type UtteranceGroupOptions } from "./group-metric.js";

/** cpWER within each utterance group, whose blocks are its speakers. */
export class UtteranceGroupCpWER extends GroupMetric {
  static override outputs: readonly Field[] = errorRate("ug_cpWER");

  override artifactStem = "cpwer";
  /** The entries of the file of groups. They are no state: a state that holds text is withheld with the transcripts. */
  #groups: [id: string, entry: object][] = [];

  constructor(options: UtteranceGroupOptions) {
    super(options);
  }

  /** @internal */
  protected measureGroup(group: Group): Totals {
    const lexicon = new Lexicon();
    const speakers = bothSides((side) => {
      const blocks = this.speakersIn(group[side]);
      checkTokens(blocks.flat().length, side, group.refuse);
      return blocks.map((words) => lexicon.idsOf(words));
    });
    const { counts } = pairSpeakers(speakers, UNTIMED, group.refuse);
    const [errors, length] = [errorsIn(counts), lengthOf(counts)];
    if (group.id !== undefined) {
      const sizes = { num_ref_speakers: speakers.ref.length, num_hyp_speakers: speakers.hyp.length };
      this.#groups.push([group.id, { cpwer: percentOrNull(errors, length), errors, ref_len: length, ...sizes }]);
    }
    const keyed = COUNT_NAMES.map((name) => [`${name}_by_speakers`, { [speakers.ref.length]: counts[name] }]);
    return { ...counts, ...Object.fromEntries(keyed) };
  }

  override reset(): void {
    super.reset();
    this.#groups = [];
  }

  override loadState(state: State): void {
    super.loadState(state);
    this.#groups = [];
  }

  override writeArtifacts(testDir: string): void {
    if (this.#groups.length > 0) this.writeSideFile(testDir, "_per_utt.json", jsonOf(this.#groups));
    const columns = COUNT_NAMES.map((name) => this.sumsByKey(`${name}_by_speakers`));
    const entries = Object.keys(columns[0]).map((speakers) => {
      const [cor, sub, del, ins] = columns.map((sums) => sums[speakers]);
      const length = cor + sub + del;
      return [
        speakers,
        { cor, sub, del, ins, ref_len: length, cpwer: percentOrNull(sub + del + ins, length) },
      ] as const;
    });
    this.writeSideFile(testDir, "_by_num_speakers.json", jsonOf(entries));
  }
}
