import { bestPairing } from "../../align/assignment.js";
import { type SpeakerPair, speakerOf } from "./detail.js";
import { checkSpeakers, pairsFrom, type Refuse } from "./pairing.js";
import { type Both, bothSides, TICKS, type Turn, ticksOf } from "./session-row.js";
import { Lexicon } from "./tokens.js";

export interface Stretch {
  start: number;
  end: number;
}

/** What is scored of one recording, and by whose rules. */
export interface Scope {
  /** They may overlap. */
  regions: readonly Stretch[];
  /** Neither scored nor used to pair speakers. */
  excluded?: readonly Stretch[];
  /** Not scored, like the collars. */
  unscored?: readonly Stretch[];
  /** Seconds on each side of every start and end of a reference turn. */
  collar: number;
  skipsOverlap: boolean;
  /** md-eval pairs speakers on the unscored time too, and counts a speaker once where their turns overlap. */
  rules: "pyannote" | "md-eval";
}

/** Speaker time: a second in which two people talk counts twice. */
export type SpeakerTime = Record<"scored" | "missed" | "false_alarm" | "confusion", number>;

/** The tracks that are no speaker's. The reference speakers' follow, then the hypothesis speakers'. */
const [REGION, EXCLUDED, UNSCORED, FIRST_SPEAKER] = [0, 1, 2, 3];

/** The starts and ends of stretches on numbered tracks. */
class Events {
  /** A start at each even index, and its end after it. */
  readonly times: Float64Array;
  readonly tracks: Int32Array;
  count = 0;

  constructor(mostStretches: number) {
    this.times = new Float64Array(2 * mostStretches);
    this.tracks = new Int32Array(mostStretches);
  }

  add(track: number, from: number, to: number): void {
    const start = ticksOf(from);
    const end = ticksOf(to);
    if (start >= end) return;
    this.tracks[this.count >> 1] = track;
    this.times[this.count++] = start;
    this.times[this.count++] = end;
  }

  inOrder(): number[] {
    const { times } = this;
    const order: number[] = [];
    for (let at = 0; at < this.count; at++) order.push(at);
    return order.sort((a, b) => (times[a] < times[b] ? -1 : Number(times[a] > times[b])));
  }
}

/** Walks through time, and sums what does not depend on the pairing beside what each pair would get right. */
class Sweep {
  /** The scored, missed and false time. */
  readonly sums = new Float64Array(3);
  /** By reference speaker, then hypothesis speaker: the time that pairs them, and the scored time that they share. */
  readonly affinity: Float64Array;
  readonly shared: Float64Array;
  /** How many stretches are open on each track. */
  private readonly open: Int32Array;
  /** The tracks of the speakers who are talking, and how many turns those have open. */
  private readonly talking: Both<number[]> = { ref: [], hyp: [] };
  private refTurns = 0;
  private hypTurns = 0;
  private readonly firstHyp: number;
  private readonly isMdEval: boolean;
  private readonly skipsOverlap: boolean;

  constructor(
    refs: number,
    private readonly hyps: number,
    scope: Scope,
  ) {
    this.affinity = new Float64Array(refs * hyps);
    this.shared = new Float64Array(refs * hyps);
    this.firstHyp = FIRST_SPEAKER + refs;
    this.open = new Int32Array(this.firstHyp + hyps);
    this.skipsOverlap = scope.skipsOverlap;
    this.isMdEval = scope.rules === "md-eval";
  }

  run({ times, tracks }: Events, order: readonly number[]): void {
    for (let at = 0, now = 0; at < order.length; at++) {
      const event = order[at];
      if (times[event] > now && this.open[REGION] > 0 && this.open[EXCLUDED] === 0) this.pass(times[event] - now);
      now = times[event];
      this.change(tracks[event >> 1], event & 1 ? -1 : 1);
    }
  }

  private change(track: number, step: number): void {
    this.open[track] += step;
    if (track < FIRST_SPEAKER) return;
    const isRef = track < this.firstHyp;
    if (isRef) this.refTurns += step;
    else this.hypTurns += step;
    const talking = isRef ? this.talking.ref : this.talking.hyp;
    if (this.open[track] === 0) {
      talking[talking.indexOf(track)] = talking[talking.length - 1];
      talking.pop();
    } else if (step > 0 && this.open[track] === 1) talking.push(track);
  }

  private pass(duration: number): void {
    const { open, isMdEval, firstHyp } = this;
    const { ref: refs, hyp: hyps } = this.talking;
    const isScored = open[UNSCORED] === 0 && !(this.skipsOverlap && this.refTurns > 1);
    if (isScored) {
      const inRef = isMdEval ? refs.length : this.refTurns;
      const inHyp = isMdEval ? hyps.length : this.hypTurns;
      this.sums[0] += duration * inRef;
      if (inRef > inHyp) this.sums[1] += duration * (inRef - inHyp);
      else this.sums[2] += duration * (inHyp - inRef);
    } else if (!isMdEval) return;
    for (let r = 0; r < refs.length; r++) {
      const row = (refs[r] - FIRST_SPEAKER) * this.hyps - firstHyp;
      for (let h = 0; h < hyps.length; h++) {
        const ofRef = isMdEval ? 1 : open[refs[r]];
        const ofHyp = isMdEval ? 1 : open[hyps[h]];
        this.affinity[row + hyps[h]] += duration * ofRef * ofHyp;
        if (isScored) this.shared[row + hyps[h]] += duration * Math.min(ofRef, ofHyp);
      }
    }
  }
}

function addTurns(events: Events, turns: readonly Turn[], firstTrack: number): string[] {
  const speakers = new Lexicon();
  for (const turn of turns) events.add(firstTrack + speakers.idOf(speakerOf(turn)), turn.start, turn.end);
  return speakers.spellings;
}

function addScope(events: Events, ref: readonly Turn[], scope: Scope): void {
  const { regions, excluded = [], unscored = [] } = scope;
  for (const [track, stretches] of [
    [REGION, regions],
    [EXCLUDED, excluded],
    [UNSCORED, unscored],
  ] as const) {
    for (const { start, end } of stretches) events.add(track, start, end);
  }
  const { collar } = scope;
  for (const { start, end } of collar > 0 ? ref : []) {
    // pyannote drops a turn of no length.
    if (start === end && scope.rules === "pyannote") continue;
    events.add(UNSCORED, start - collar, start + collar);
    events.add(UNSCORED, end - collar, end + collar);
  }
}

/** Pairs the speakers for the most shared time, and gives the seconds of each kind of error. */
export function scoreTurns(
  turns: Both<Turn[]>,
  scope: Scope,
  refuse: Refuse,
): { time: SpeakerTime; pairs: SpeakerPair[] } {
  const { regions, excluded = [], unscored = [] } = scope;
  // A reference turn has two collars.
  const events = new Events(
    regions.length + excluded.length + unscored.length + 3 * turns.ref.length + turns.hyp.length,
  );
  addScope(events, turns.ref, scope);
  const ref = addTurns(events, turns.ref, FIRST_SPEAKER);
  const names = { ref, hyp: addTurns(events, turns.hyp, FIRST_SPEAKER + ref.length) };
  checkSpeakers(ref.length, names.hyp.length, refuse);
  const sweep = new Sweep(ref.length, names.hyp.length, scope);
  sweep.run(events, events.inOrder());
  const width = names.hyp.length;
  const affinity = ref.map((_, at) => sweep.affinity.subarray(at * width, (at + 1) * width));
  // Two who never talk together are no pair.
  const partners = bestPairing(affinity).map((hyp, at) => (affinity[at][hyp] > 0 ? hyp : -1));
  const shared = partners.map((hyp, at) => (hyp < 0 ? 0 : sweep.shared[at * width + hyp]));
  const [scored, missed, falseAlarm] = sweep.sums;
  const confusion = shared.reduce((left, right) => left - right, scored - missed);
  return {
    time: {
      scored: scored / TICKS,
      missed: missed / TICKS,
      false_alarm: falseAlarm / TICKS,
      confusion: confusion / TICKS,
    },
    pairs: pairsFrom(partners, names.hyp.length).map((pair) => ({
      ...bothSides((side) => names[side][pair[side]] ?? null),
      shared: (shared[pair.ref] ?? 0) / TICKS,
    })),
  };
}

/** From the first start to the last end. Nothing if there is no stretch. */
export function extentOf(stretches: readonly Stretch[]): Stretch[] {
  if (stretches.length === 0) return [];
  const start = stretches.reduce((first, stretch) => Math.min(first, stretch.start), Infinity);
  return [{ start, end: stretches.reduce((last, stretch) => Math.max(last, stretch.end), -Infinity) }];
}
