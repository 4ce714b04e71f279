import { describe, expect, it } from "vitest";
import { CpWER, TcpWER } from "../../src/metrics/meetings/cpwer.js";
import { CtmWER } from "../../src/metrics/meetings/ctm-wer.js";
import { DER } from "../../src/metrics/meetings/der.js";
import { UtteranceGroupCpWER } from "../../src/metrics/meetings/groups/cpwer.js";
import { UtteranceGroupDER } from "../../src/metrics/meetings/groups/der.js";
import { UtteranceGroupSpeakerCountAccuracy } from "../../src/metrics/meetings/groups/speaker-count.js";
import { UtteranceGroupWER } from "../../src/metrics/meetings/groups/wer.js";
import { hasShared, shared, sharedLines } from "../support/shared.js";
import { scoreFiles } from "./support.js";

const at = (path: string) => shared("meetings", path);
const ROWS = sharedLines("meetings", "expected.jsonl").map((row) => ({
  ...row,
  title: `${row.metric} ${row.hyp} ${JSON.stringify(row.options)}`,
}));
const ofFiles = (...metrics: string[]) =>
  ROWS.filter(({ metric, options }) => metrics.includes(metric) && !options.utterance_group);

const countsOf = ({ hits, substitutions, deletions, insertions }: any) => [
  substitutions + deletions + insertions,
  hits + substitutions + deletions,
  substitutions,
  deletions,
  insertions,
];
const countsIn = (row) => [row.errors, row.length, row.substitutions, row.deletions, row.insertions];
const TIMES = ["scored", "missed", "false_alarm", "confusion"];

function expectTimes(totals, row) {
  for (const name of TIMES) expect(totals[name], name).toBeCloseTo(row[name], 2);
  expect((totals.missed + totals.false_alarm + totals.confusion) / totals.scored).toBeCloseTo(row.der, 7);
}

describe.skipIf(!hasShared)("the answers of meeteval, md-eval, pyannote and sclite", () => {
  const isOffered = ({ options }) => Object.keys(options).every((name) => name === "collar");
  it.for(ofFiles("cpwer", "tcpwer").filter(isOffered))("$title", async (row) => {
    const metric = new (row.metric === "cpwer" ? CpWER : TcpWER)(row.options);
    const sessions = await scoreFiles(metric, at(row.ref), at(row.hyp));
    // Where pairings tie, the split into kinds depends on the solver.
    const compared = row.ref.startsWith("ties") ? 2 : 5;
    for (const [id, counts] of Object.entries<number[]>(row.sessions)) {
      expect(countsOf(sessions[id]).slice(0, compared), id).toEqual(counts.slice(0, compared));
    }
    const totals = metric.columnTotals();
    expect(countsOf(totals).slice(0, compared)).toEqual(countsIn(row).slice(0, compared));
    expect(totals).toMatchObject({
      speakers: row.scored_speaker,
      missed_speakers: row.missed_speaker,
      extra_speakers: row.falarm_speaker,
    });
  });

  it.for(ofFiles("der"))("$title", async (row) => {
    const { convention, uem, ...options } = row.options;
    const metric = new DER({ ...options, scoring: convention, uem: uem && at(uem) });
    const sessions = await scoreFiles(metric, at(row.ref), at(row.hyp));
    for (const [id, times] of Object.entries<number[]>(row.sessions)) {
      expect(
        TIMES.map((name) => sessions[id][name]),
        id,
      ).toEqual(times.map((time) => expect.closeTo(time, 2)));
    }
    expectTimes(metric.columnTotals(), row);
  });

  // A row with a GLM is scored from the files that the GLM gives.
  it.for(ofFiles("wer").filter(({ options }) => !options.flags.includes("-c")))("$title", async (row) => {
    const { flags } = row.options;
    const metric = new CtmWER({ optional_words: flags.includes("-D"), fragments: flags.includes("-F") });
    await scoreFiles(metric, at(row.filtered_ref ?? row.ref), at(row.filtered_hyp ?? row.hyp));
    const totals = metric.columnTotals();
    expect(countsOf(totals)).toEqual(countsIn(row));
    expect(totals).toMatchObject({ segments: row.segments, wrong_segments: row.segment_errors });
  });

  it.for(ROWS.filter(({ options }) => options.utterance_group))("$title", async (row) => {
    const { utterance_group, ...options } = row.options;
    const files = { ref: at(row.ref), hyp: at(row.hyp) };
    const metric = new { cpwer: UtteranceGroupCpWER, wer: UtteranceGroupWER, der: UtteranceGroupDER }[row.metric](
      options,
    );
    const [{ name }] = metric.outputs;
    expect(await metric.call(files, "test")).toEqual({ [name]: row[name] });
    if (row.metric === "der") expectTimes(metric.columnTotals(), row);
    else expect(countsOf(metric.columnTotals()).slice(0, 2)).toEqual([row.errors, row.length]);
    if (row.metric !== "cpwer") return;
    const accuracy = await new UtteranceGroupSpeakerCountAccuracy(options).call(files, "test");
    expect(accuracy).toEqual({ ug_spk_count_acc: row.ug_spk_count_acc });
  });

  it.for([
    ["hyp.rttm", 25.43],
    ["hyp-sc.rttm", 23.56],
  ] as const)("gives dover-lap's published DER for AMI's %s", async ([hyp, published]) => {
    const metric = new DER({ scoring: "md-eval" });
    await scoreFiles(metric, at("ami-der/ref.rttm"), at(`ami-der/${hyp}`));
    expect(metric.compute()).toEqual({ DER: published });
  });
});
