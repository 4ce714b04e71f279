import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { LineReader } from "../../src/inputs/lines.js";
import { parseCtm } from "../../src/inputs/segments/ctm.js";
import { parseRttm } from "../../src/inputs/segments/rttm.js";
import { parseSeglst } from "../../src/inputs/segments/seglst.js";
import { parseStm } from "../../src/inputs/segments/stm.js";
import { parseUem } from "../../src/inputs/segments/uem.js";
import { BatchSink } from "../../src/metrics/sink.js";
import { totalOf } from "../../src/metrics/table.js";
import { TextColumn } from "../../src/text/column.js";
import { folderWith } from "../support/files.js";

const PARSERS = { ".stm": parseStm, ".ctm": parseCtm, ".rttm": parseRttm, ".uem": parseUem, ".json": parseSeglst };

export function sessionsIn(path: string, shownAs = path) {
  const file = new LineReader(path, shownAs);
  try {
    return PARSERS[extname(path)](file);
  } finally {
    file.close();
  }
}

/** The sessions of a file with this name and text. */
export const parsed = (name: string, text: string) => sessionsIn(join(folderWith({ [name]: text }), name), name);

/** The segments of a file's one recording. */
export const segmentsOf = (name: string, text: string) => parsed(name, text)[0]?.segments ?? [];

/** What a metric gives for one recording: its columns, its detail and its warnings. */
export async function measured(metric, ref, hyp, id = "rec") {
  await metric.prepare();
  const sink = new BatchSink({ text: false, edits: false, details: true });
  sink.open(TextColumn.from([id]));
  metric.update({ ref: [ref], hyp: [hyp] }, sink);
  const { tables, tallies, files } = sink.close({});
  const [, detail] = JSON.parse(Buffer.from(files.details).toString());
  return { columns: totalOf(tables[0]) as any, detail, doubts: metric.doubts(tallies, 1) };
}

/** Feeds a metric the reference's recordings, with nothing for those that the hypothesis lacks. Gives each one's columns. */
export async function scoreFiles(metric, refPath: string, hypPath: string) {
  const hyps = new Map(sessionsIn(hypPath).map(({ id, segments }) => [id, segments]));
  const rows = {};
  for (const { id, segments } of sessionsIn(refPath)) {
    rows[id] = (await measured(metric, segments, hyps.get(id) ?? [], id)).columns;
  }
  return rows;
}

export const scpOf = (sessions) => sessions.map(({ id, segments }) => `${id} ${JSON.stringify(segments)}\n`).join("");

export const jsonIn = (...parts: string[]) => JSON.parse(readFileSync(join(...parts), "utf8"));
