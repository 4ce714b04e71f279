import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openRun } from "../baseline/open.js";
import type { OpenRequest } from "../baseline/request.js";
import { scoringOptions } from "../baseline/request.js";
import { lineUp, refuseOtherYardsticks } from "../compare/systems/lineup.js";
import { instantiate } from "../engine/instantiate.js";
import { withMissing } from "../engine/missing.js";
import { withScoring } from "../engine/revive.js";
import { describeEntry } from "../engine/signature.js";
import { PAGE_MARK } from "../plan/layout.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import { formatOf } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import type { TableOptions } from "../plan/table-options.js";
import { tableOptions } from "../plan/table-options.js";
import type { SourcedSystem } from "../report/table/build.js";
import { buildTable } from "../report/table/build.js";
import type { SystemTable } from "../report/table/data.js";
import { renderTable } from "../report/table/render.js";
import type { TerminalStyle } from "../report/terminal.js";
import { counterpartOf } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import { withScratchFolder } from "../support/cleanup.js";
import { isFile } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { Spool } from "../support/spool.js";
import { hypothesesOf, plansOn } from "./given-systems.js";
import { mayShowTranscripts } from "./privacy.js";
import { systemNames } from "./system-names.js";

const TABLE_PAGE = "table.html";

/** The program's own words. Every other string is masked. */
const NEVER_MASKED = ["caveat", "by"];

export interface TableOutcome {
  /** It has been through the redactor. */
  table: SystemTable;
  /** The text for standard output. Undefined where that is the table as JSON. */
  render: ((style: TerminalStyle) => string) | undefined;
  /** The files that were written, as absolute paths. */
  files: string[];
}

/** A config that was asked for is honoured. A run with only results cannot be scored again, so they must match it. */
async function refuseOtherSettings(
  systems: SourcedSystem[],
  config: MetricsConfig,
  { missing }: TableOptions,
  root: string,
): Promise<void> {
  for (const entry of await instantiate(config.metrics ?? [], root)) {
    const asked = withMissing(await describeEntry(entry, root), missing === "fail" ? undefined : missing);
    for (const { name, run } of systems) {
      const settings = differingSettings(asked, counterpartOf(asked.key, run.metrics) ?? asked);
      if (settings.length === 0) continue;
      throw new InputError(
        `The ${asked.name} of ${name} was measured with other settings than were asked for (${settings.join(", ")}), and cannot be scored again. Pass its inference directory, or ask for no settings.`,
      );
    }
  }
}

async function openSystems(
  specs: readonly string[],
  hypotheses: readonly (string | undefined)[],
  options: TableOptions,
  config: MetricsConfig,
  { host, scratch }: Pick<OpenRequest, "host" | "scratch">,
): Promise<SourcedSystem[]> {
  const names = systemNames(specs, options.names, host.root);
  const isAsked = options.metricsConfig !== undefined || config.flags !== undefined || options.missing !== undefined;
  const request = { host, outputDir: undefined, configFiles: config.configFiles, noun: "run" };
  const plans = await plansOn(hypotheses, options, host, scratch);
  const pending = [];
  for (const [at, spec] of specs.entries()) {
    // A baseline is scored again where it has hypotheses, and a candidate gives its results where it has any.
    const as = isAsked && !plans[at] ? "baseline" : "candidate";
    const today = plans[at] ?? scoringOptions(options);
    pending.push(await openRun(spec, { ...request, as, today, scratch: join(scratch, String(at)) }));
  }
  const systems: SourcedSystem[] = [];
  for (const [at, load] of pending.entries()) {
    const { label, run } = await load();
    systems.push({
      name: names[at],
      source: label,
      run: await withScoring(run, () => config.metrics ?? [], host.root),
    });
  }
  if (isAsked) await refuseOtherSettings(systems, config, options, host.root);
  return systems;
}

async function leaveTablePage(table: SystemTable, root: string): Promise<string> {
  const file = new Spool(join(root, TABLE_PAGE), TABLE_PAGE);
  if (isFile(file.path) && !readFileSync(file.path).includes(PAGE_MARK))
    throw new InputError(`--html would replace ${TABLE_PAGE}, which speech-measure did not write. Move it away.`);
  file.write((await import("../report/table/page.js")).renderTablePage(table));
  file.publish();
  return file.path;
}

/** Sets finished runs side by side. It applies no gate, and writes nothing but the page, if that is asked for. */
export async function tableCommand(specs: readonly string[], given: TableOptions, host: Host): Promise<TableOutcome> {
  const typed = parseOptions(tableOptions, given);
  const hypotheses = hypothesesOf(specs, typed, host.root);
  // As in `score`, given files are read with no config unless one is named.
  const options = hypotheses.some(Boolean) && !typed.metricsConfig ? { ...typed, noConfig: true } : typed;
  const format = formatOf(options);
  const areReruns = options.reruns ?? false;
  if (specs.length < (areReruns ? 2 : 1))
    throw new InputError(areReruns ? "--reruns needs two runs or more of one model." : "A table needs a run.");
  const config = readMetricsConfig(options, host);
  const { redactor } = host;
  redactor.showsTranscripts = await mayShowTranscripts(config.policy.transcripts, host);
  const systems = await withScratchFolder((scratch) =>
    openSystems(specs, hypotheses, options, config, { host, scratch }),
  );

  const lineups = lineUp(systems, options);
  if (lineups.length === 0) throw new InputError("The runs have no results. Check that their config lists a metric.");
  redactor.reveal(lineups.flatMap(({ label, testSets }) => [label, ...testSets.keys()]));
  for (const lineup of lineups) refuseOtherYardsticks(lineup, systems);
  const table = redactor.maskJson(
    buildTable(systems, lineups, { areReruns, config: config.metricsConfig }),
    NEVER_MASKED,
  );
  return {
    table,
    render: format === "json" ? undefined : (style) => renderTable(table, format, style),
    files: options.html ? [await leaveTablePage(table, host.root)] : [],
  };
}
