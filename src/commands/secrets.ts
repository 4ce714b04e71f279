import type { Provenance } from "../plan/plan.js";
import type { Report } from "../run/stored/report.js";
import { pathFrom, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";

type Mask = (text: string) => string;

/** The variables that configs have read from each environment. A run may read its configs more than once. */
const secrets = new WeakMap<Host["env"], Map<string, string | undefined>>();

export function noteSecrets({ env }: Host, variables: Provenance["variables"]): void {
  secrets.set(env, new Map([...(secrets.get(env) ?? []), ...variables]));
}

export const inWorkflow = ({ env }: Host): boolean => env.GITHUB_ACTIONS === "true";

/** Too short or too common to hide anything. Masking these would garble the scores. */
const COMMONPLACE = /^(.{0,3}|[-+.\d]{4,5}|true|false|null|[./\\]+)$/is;
/** Messages quote no more of a long value than this. */
const QUOTED_LENGTH = 200;

/** The ways in which a message may spell a value: as it is, escaped, cut, in parts, or as a path from the root. */
function spellings(value: string, root: string): string[] {
  const path = pathFrom(root, value);
  const whole = withSlashes(value).replace(/\/+$/, "");
  const ends = [1, 2].map((count) => `.../${whole.split("/").slice(-count).join("/")}`);
  const asPaths = [whole, shownPath(root, path), ...ends];
  const escaped = [JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const parts = value.split(/^\s*\[|\]\s*$|[,\r\n]/).map((part) => part.trim());
  return [value, value.slice(0, QUOTED_LENGTH), ...asPaths, ...escaped, ...parts];
}

/** Inside a workflow, puts `${NAME}` in place of each value that `oc.env` read. */
export function secretMask(host: Host): Mask {
  const names = new Map<string, string>();
  for (const [name, value] of (inWorkflow(host) && secrets.get(host.env)) || []) {
    if (value === undefined) continue;
    for (const spelling of spellings(value, host.root)) if (!COMMONPLACE.test(spelling)) names.set(spelling, name);
  }
  if (names.size === 0) return (text) => text;
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((text) => text.replace(/[^\w\s]/g, "\\$&")).join("|"), "g");
  return (text) => text.replace(pattern, (found) => `\${${names.get(found)}}`);
}

/** Reads configs. Whatever they look up is masked from then on, also if they turn out to be broken. */
export function withSecretsNoted<T>(host: Host, readConfigs: (host: Host) => T): T {
  const get = (env: Host["env"], name: string): string | undefined => {
    noteSecrets(host, new Map([[name, env[name]]]));
    return env[name];
  };
  try {
    return readConfigs({ ...host, env: new Proxy(host.env, { get }) });
  } catch (error) {
    if (!(error instanceof InputError && inWorkflow(host))) throw error;
    const mask = secretMask(host);
    throw new InputError(mask(error.message), { withoutTranscripts: mask(error.withoutTranscripts) });
  }
}

/** Masks a report's sentences. The names of test sets and metrics are keys of metrics.json, and stay. */
export function maskReport(report: Report, host: Host): Report {
  const mask = secretMask(host);
  const { reason, baseline, checks, warnings } = report;
  return {
    ...report,
    reason: mask(reason),
    ...(baseline && { baseline: { ...baseline, label: mask(baseline.label) } }),
    checks: checks.map((check) => ({ ...check, message: mask(check.message) })),
    warnings: warnings.map(mask),
  };
}
