import type { EarlierEntry, Yardstick } from "../baseline/yardstick.js";
import type { Comparison } from "../compare/comparison.js";
import { countRegrouped, haveOtherReferences, pairRows } from "../compare/pairing.js";
import type { Score } from "../compare/score.js";
import { counterpartIn } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";
import { inputsWithRole } from "../run/measurement.js";
import { counterpartOf } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import type { Json } from "../support/json.js";
import { formatCount, plural } from "../support/numbers.js";
import type { Finding } from "./findings.js";
import { about } from "./findings.js";

// The yardstick is the baseline's. Adding to it is free. Removing or editing any of it fails every gate on it until accepted.

const ACCEPT = ". If that is meant, accept the change";

function voiding(score: Score, what: Json, gist: string, more = ""): Finding {
  return { kind: "set-up", status: "failed", ...about(score, what), gist, more: more + ACCEPT, voidsScore: true };
}

/** Reading a reference from elsewhere changes it as much as an edit does. */
function reboundInputs({ metric }: Score, { bindings }: EarlierEntry): string[] {
  if (!bindings || !metric.bindings) return [];
  return inputsWithRole(metric, "reference").filter(
    (input) => input in bindings && bindings[input] !== metric.bindings?.[input],
  );
}

function settingsFinding(score: Score, { entries }: Yardstick): Finding | undefined {
  const earlier = counterpartOf(score.metric.key, entries);
  const changed = earlier
    ? [...differingSettings(score.metric, earlier), ...reboundInputs(score, earlier).map((input) => `inputs.${input}`)]
    : [];
  if (changed.length === 0) return undefined;
  return voiding(
    score,
    ["settings", score.metric.settings ?? null, changed],
    `has other settings than the baseline (${changed.join(", ")})`,
  );
}

function referencesFinding(score: Score, earlier: Score): Finding | undefined {
  const pairing = pairRows(score, earlier);
  const { removed = 0, edited = 0 } = pairing?.leftOut ?? {};
  if (pairing ? removed + edited === 0 : !haveOtherReferences(score, earlier)) return undefined;
  const { hypotheses: _, ...references } = score.measurement.fingerprint ?? {};
  const counts = Object.entries({ removed, edited }).flatMap(([kind, count]) =>
    count > 0 ? `${formatCount(count)} ${kind}` : [],
  );
  const gist = `has other references than the baseline${pairing ? ` (${counts.join(", ")})` : ""}`;
  const hints = [
    !pairing && ". A report alone cannot tell added utterances from edited ones",
    inputsWithRole(score.metric, "system").length === 0 &&
      `. Each of its inputs counts as a reference until one has the role "system"`,
  ];
  return voiding(score, ["references", references], gist, hints.filter(Boolean).join(""));
}

function groupsFindings(score: Score, earlier: Score, gates: readonly Gate[]): Finding[] {
  return [...new Set(gates.flatMap(({ per }) => per ?? []))].flatMap((per) => {
    const moved = countRegrouped(score, earlier, per);
    return moved > 0
      ? voiding(
          score,
          ["groups", per, moved],
          `has ${plural(moved, "utterance")} under another ${per} than the baseline`,
        )
      : [];
  });
}

/** What has been removed from a gated score's yardstick, or edited in it. `gates` are those on the score. */
export function yardstickFindings(score: Score, gates: readonly Gate[], yardstick: Yardstick): Finding[] {
  const earlier = yardstick.run && counterpartIn(yardstick.run, score);
  const ofRows = earlier ? [referencesFinding(score, earlier), ...groupsFindings(score, earlier, gates)] : [];
  return [settingsFinding(score, yardstick), ...ofRows].filter((finding) => finding !== undefined);
}

/** A score that looks too good for a known reason passes no gate. */
export function tooGoodFindings({ score, earlier }: Comparison): Finding[] {
  const wasAsGood = earlier !== undefined && (earlier.exact ?? earlier.value) === (score.exact ?? score.value);
  return score.measurement.doubts
    .filter(({ tooGood }) => tooGood === "always" || (tooGood !== undefined && !wasAsGood))
    .map(({ message, tooGood }) =>
      voiding(score, ["too good", tooGood ?? null], "looks too good to be true", `: ${message.replace(/\.$/, "")}`),
    );
}
