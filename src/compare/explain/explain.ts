import type { ChangedUtterance, Explanation } from "../../run/stored/report.js";
import type { Comparison, Difference } from "../comparison.js";
import { errorsAt, type Pairing, tokensAt } from "../pairing.js";
import { unitsOf } from "../statistics/units.js";
import { newConfusions } from "./confusions.js";
import { excerpt } from "./excerpt.js";
import { readSide, type Side } from "./side.js";
import { Top } from "./top.js";

const WORST_SHOWN = 5;
const SPEAKERS_SHOWN = 5;
/** A speaker with a sliver of the average speaker's tokens moves far on a single error. */
const LEAST_SPEAKER_SHARE = 0.1;

interface Tables {
  after: Uint32Array;
  before: Uint32Array;
}

function movedUtterances({ subject }: Difference, { after, before }: Tables, { compared, baselineRows }: Pairing) {
  const { ids } = subject.measurement.utterances;
  const rise = (row: number): number => errorsAt(after, row) - errorsAt(before, baselineRows[row]);
  const worst = new Top<number>(WORST_SHOWN, (a, b) => rise(b) - rise(a) || (ids.at(a) < ids.at(b) ? -1 : 1));
  let worse = 0;
  let better = 0;
  for (let row = 0; row < compared.length; row++) {
    const change = compared[row] ? rise(row) : 0;
    if (change < 0) better++;
    if (change <= 0) continue;
    worse++;
    worst.offer(row);
  }
  return { worse, better, rows: worst.items, rise };
}

function movedSpeakers({ subject }: Difference, tables: Tables, pairing: Pairing): Explanation["speakers"] {
  const { utterances } = subject.measurement;
  if (!utterances.speakers) return [];
  const grouping = { by: "speaker", included: pairing.compared } as const;
  const after = unitsOf(tables.after, utterances, grouping);
  const before = unitsOf(tables.before, utterances, { ...grouping, rows: pairing.baselineRows });
  const least = (LEAST_SPEAKER_SHARE * after.tokens.reduce((sum, tokens) => sum + tokens, 0)) / after.tokens.length;
  const rate = ({ errors, tokens }: typeof after, speaker: number): number => (100 * errors[speaker]) / tokens[speaker];
  const move = (speaker: number): number => Math.abs(rate(after, speaker) - rate(before, speaker));
  const most = new Top<number>(
    SPEAKERS_SHOWN,
    (a, b) => move(b) - move(a) || (after.nameAt(a) < after.nameAt(b) ? -1 : 1),
  );
  for (let speaker = 0; speaker < after.tokens.length; speaker++) {
    if (after.tokens[speaker] >= least && before.tokens[speaker] > 0 && move(speaker) > 0) most.offer(speaker);
  }
  return most.items.map((speaker) => ({
    name: after.nameAt(speaker),
    tokens: after.tokens[speaker],
    before: Number(rate(before, speaker).toFixed(2)),
    after: Number(rate(after, speaker).toFixed(2)),
  }));
}

/** What lies behind a difference. Undefined unless both sides have counts. */
export function explain(comparison: Comparison, showsTranscripts: boolean): Explanation | undefined {
  if ("why" in comparison) return undefined;
  const { subject, earlier, pairing, counts } = comparison;
  if (!pairing || !counts || !subject.table || !earlier.table) return undefined;
  const tables = { after: subject.table, before: earlier.table };
  const { compared, baselineRows } = pairing;
  const { worse, better, rows, rise } = movedUtterances(comparison, tables, pairing);

  let [now, then]: (Side | undefined)[] = [];
  if (showsTranscripts && worse > 0 && subject.measurement.editsPath !== undefined) {
    const comparedBefore = new Uint8Array(earlier.utterances);
    for (let row = 0; row < compared.length; row++) if (compared[row]) comparedBefore[baselineRows[row]] = 1;
    then = readSide(
      earlier,
      (row) => comparedBefore[row] === 1,
      rows.map((row) => baselineRows[row]),
    );
    // With no old errors to set against them, only those of the rows that got worse are news.
    now = readSide(subject, (row) => compared[row] === 1 && (then !== undefined || rise(row) > 0), rows);
  }
  const unit = now?.unit ?? (subject.metric.builtIn === "CER" ? "character" : "word");

  const changed = (row: number): ChangedUtterance => {
    const old = baselineRows[row];
    const after = now?.alignments.get(row);
    const wasRight = Object.values(earlier.measurement.counts).every((table) => errorsAt(table, old) === 0);
    const before = wasRight ? "no errors" : then?.alignments.get(old);
    return {
      id: subject.measurement.utterances.ids.at(row),
      tokens: tokensAt(tables.after, row),
      errorsBefore: errorsAt(tables.before, old),
      errorsAfter: errorsAt(tables.after, row),
      ...(after && excerpt(after, before, unit)),
    };
  };
  return {
    unit,
    change: {
      substitutions: counts.after.substitutions - counts.before.substitutions,
      deletions: counts.after.deletions - counts.before.deletions,
      insertions: counts.after.insertions - counts.before.insertions,
    },
    worse,
    better,
    worst: rows.map(changed),
    confusions: now ? newConfusions(now.confusions, then?.confusions) : [],
    speakers: movedSpeakers(comparison, tables, pairing),
  };
}
