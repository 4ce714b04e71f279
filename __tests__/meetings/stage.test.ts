import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { measure } from "../../src/index.js";
import { CpWER } from "../../src/metrics/meetings/cpwer.js";
import { DER } from "../../src/metrics/meetings/der.js";
import { MEETING_METRICS } from "../../src/metrics/meetings/entries.js";
import { UtteranceGroupCpWER } from "../../src/metrics/meetings/groups/cpwer.js";
import { UtteranceGroupDER } from "../../src/metrics/meetings/groups/der.js";
import { UtteranceGroupSpeakerCountAccuracy } from "../../src/metrics/meetings/groups/speaker-count.js";
import { UtteranceGroupWER } from "../../src/metrics/meetings/groups/wer.js";
import { viewIn } from "../report/pages.js";
import { folderWith } from "../support/files.js";
import { read, scp } from "../support/scoring.js";
import { jsonIn, scpOf } from "./support.js";

/** Meetings of two speakers. In the first `merged` of them, one label covers both. */
const meetings = (count: number, merged: number) =>
  Array.from({ length: count }, (_, at) => ({
    id: `m${at}`,
    segments: [
      { start: 0, end: 3, speaker: "first", words: "shall we start" },
      { start: 3, end: 4, speaker: at < merged ? "first" : "second", words: "yes" },
    ],
  }));

const systems = (gates: string) =>
  folderWith({
    "conf/metrics.yaml": `inference_dir: new\ngates: [${gates}]\n`,
    "old/test/ref.scp": scpOf(meetings(40, 0)),
    "old/test/hyp.scp": scpOf(meetings(40, 4)),
    "new/test/ref.scp": scpOf(meetings(40, 0)),
    "new/test/hyp.scp": scpOf(meetings(40, 20)),
  });

describe("in the measure stage", () => {
  it("has counts, intervals, gates on one kind of error, and a page", async () => {
    const cwd = systems(
      "{metric: cpWER, max_regression: 1, confidence: 0.95}, {metric: DER, of: missed, max: 0}, {metric: DER, of: confusion, max: 10}",
    );
    const report = await measure({ cwd, env: {}, metrics: [new CpWER(), new DER()], baseline: "old", html: true });
    const [words, time] = report.results;
    expect(words).toMatchObject({ value: 25, counts: { deletions: 20, insertions: 20 }, baseline: { value: 5 } });
    expect(time).toMatchObject({ value: 12.5, counts: { scored: 160, missed: 0, false_alarm: 0, confusion: 20 } });
    expect(time.interval[0]).toBeGreaterThan(5);
    const checks = report.checks.map(({ label, of, status }) => [label, of, status].join());
    expect(checks.sort()).toEqual(["DER,confusion,failed", "DER,missed,passed", "cpWER,,failed"]);
    expect(JSON.stringify(viewIn(join(cwd, "new", "report.html")))).toContain("first | (none)");
  });

  it("names the file and the line of a session that it cannot score", async () => {
    const cwd = folderWith({ "ref.scp": scp("[]", '[{"start":0,"end":1,"speaker":"A"}]'), "hyp.scp": scp("[]", "[]") });
    await expect(new CpWER().call({ ref: join(cwd, "ref.scp"), hyp: join(cwd, "hyp.scp") }, "test")).rejects.toThrow(
      "ref.scp:2: for cpWER, every segment of this recording needs words",
    );
  });

  it("finds each recording's part of a UEM", async () => {
    const cwd = folderWith({
      "conf/metrics.yaml": "inference_dir: exp\n",
      "exp/test/ref.scp": scpOf(meetings(9, 0)),
      "exp/test/hyp.scp": scpOf(meetings(9, 9)),
      "a.uem": Array.from({ length: 9 }, (_, at) => `m${at} 1 0 ${at === 6 ? 4 : 2}\n`).join(""),
    });
    const { results } = await measure({ cwd, env: {}, metrics: [new DER({ uem: join(cwd, "a.uem") })] });
    expect(results[0].counts).toMatchObject({ scored: 20, confusion: 1 });
  });
});

describe("ESPnet3's utterance groups", () => {
  const options = { speaker_change_symbol: "????" };
  const GROUPS = [
    ["<|en|><|1.00|> c<|2.00|> ???? <|0.00|> a b<|1.00|>", "<|0.00|> a x<|1.00|> ???? <|1.00|> c<|1.50|><|1.80|>"],
    ["<|0.00|> d<|2.00|>", "<|0.00|> d<|1.50|> ???? <|1.50|> e<|3.00|> ???? <|3.00|>"],
    ["", "f"],
  ];

  async function scored(metric) {
    const cwd = folderWith({ ref: scp(...GROUPS.map(([ref]) => ref)), hyp: scp(...GROUPS.map(([, hyp]) => hyp)) });
    const scores = await metric.call({ ref: join(cwd, "ref"), hyp: join(cwd, "hyp") }, "test", cwd);
    const names = readdirSync(join(cwd, "test"));
    const entry = MEETING_METRICS.find(({ id }) => id === metric.constructor.name);
    expect(entry.writes(entry.stem)).toEqual(expect.arrayContaining(names));
    for (const name of names) expect(read(cwd, "test", name)).toBe(JSON.stringify(jsonIn(cwd, "test", name), null, 2));
    return { ...scores, ...Object.fromEntries(names.map((name) => [name, jsonIn(cwd, "test", name)])) };
  }

  it("cpWER", async () => {
    expect(await scored(new UtteranceGroupCpWER(options))).toEqual({
      ug_cpWER: 75,
      "cpwer_per_utt.json": {
        u1: { cpwer: 100 / 3, errors: 1, ref_len: 3, num_ref_speakers: 2, num_hyp_speakers: 2 },
        u2: { cpwer: 100, errors: 1, ref_len: 1, num_ref_speakers: 1, num_hyp_speakers: 2 },
        u3: { cpwer: null, errors: 1, ref_len: 0, num_ref_speakers: 0, num_hyp_speakers: 1 },
      },
      "cpwer_by_num_speakers.json": {
        0: { cor: 0, sub: 0, del: 0, ins: 1, ref_len: 0, cpwer: null },
        1: { cor: 1, sub: 0, del: 0, ins: 1, ref_len: 1, cpwer: 100 },
        2: { cor: 2, sub: 1, del: 0, ins: 0, ref_len: 3, cpwer: 100 / 3 },
      },
    });
  });

  it("DER", async () => {
    expect(await scored(new UtteranceGroupDER({ ...options, collar: 0 }))).toEqual({
      ug_DER: 25,
      "der_by_num_speakers.json": { 1: { der: 25, num_groups: 1 }, 2: { der: 25, num_groups: 1 } },
    });
  });

  it("speaker count", async () => {
    const wrong = { accuracy: 0, num_groups: 1 };
    expect(await scored(new UtteranceGroupSpeakerCountAccuracy(options))).toEqual({
      ug_spk_count_acc: 33.33,
      "speaker_count.json": {
        accuracy_by_num_ref_speakers: { 0: wrong, 1: wrong, 2: { accuracy: 100, num_groups: 1 } },
        confusion_ref_to_hyp: { "0->1": 1, "1->2": 1, "2->2": 1 },
      },
    });
  });

  it("WER", async () => expect(await scored(new UtteranceGroupWER(options))).toEqual({ ug_WER: 75 }));

  it("need the symbol", () => {
    expect(() => new UtteranceGroupWER({} as never)).toThrow("speaker_change_symbol is required");
  });
});

it.for(MEETING_METRICS)(
  "$id has the options of its entry, and merges from its stored settings alone",
  async (entry) => {
    const Metric = (await entry.load()) as any;
    const isGroups = entry.options.includes("speaker_change_symbol");
    const options = isGroups ? { speaker_change_symbol: "????" } : {};
    const rows = (merged: number) =>
      meetings(6, merged).map(({ segments }, at) =>
        isGroups
          ? `<|0.00|> a<|3.00|> ${at < merged ? "" : "????"} <|3.00|> b<|4.00|>`
          : segments.slice(0, at < merged ? 1 : 2),
      );
    const [whole, ...shards] = [
      [0, 6],
      [0, 2],
      [2, 6],
    ].map((range) => {
      const metric = new Metric(options);
      metric.update({ ref: rows(0).slice(...range), hyp: rows(3).slice(...range) });
      return metric;
    });
    const digests = Object.fromEntries((entry.fileOptions ?? []).map((name) => [name, "sha256:00"]));
    const merged = new Metric({ ...JSON.parse(JSON.stringify(whole.settings)), ...digests });
    merged.loadState(merged.mergeStates(shards.map((shard) => JSON.parse(JSON.stringify(shard.state())))));
    expect([merged.state(), merged.compute()]).toEqual([whole.state(), whole.compute()]);
    expect([Metric.name, Object.keys(merged.settings).sort()]).toEqual([entry.id, entry.options.toSorted()]);
  },
);
