import { countGapsFirst } from "../../../align/gaps-first.js";
import type { Field } from "../../field.js";
import type { Totals } from "../../table.js";
import { errorRate } from "../outputs.js";
import { bothSides } from "../session-row.js";
import { checkTokens, Lexicon } from "../tokens.js";
import { type Group, GroupMetric, timestampsIn, type UtteranceGroupOptions } from "./group-metric.js";

/** By their first timestamps. Those that have none come last. */
const inTimeOrder = (blocks: readonly string[]): string[] =>
  blocks
    .map((block) => ({ block, start: timestampsIn(block)[0] ?? Number.MAX_VALUE }))
    .sort((a, b) => a.start - b.start)
    .map(({ block }) => block);

/** WER within each utterance group, whoever spoke: the reference's blocks in time order, the hypothesis as written. */
export class UtteranceGroupWER extends GroupMetric {
  static override outputs: readonly Field[] = errorRate("ug_WER");
  static override runsOnThreads = true;

  override artifactStem = "ug_wer";

  constructor(options: UtteranceGroupOptions) {
    super(options);
  }

  /** @internal */
  protected measureGroup(group: Group): Totals {
    const lexicon = new Lexicon();
    const { ref, hyp } = bothSides((side) => {
      const words = this.speakersIn(side === "ref" ? inTimeOrder(group.ref) : group.hyp).flat();
      checkTokens(words.length, side, group.refuse);
      return lexicon.idsOf(words);
    });
    return countGapsFirst(ref, hyp);
  }
}
