import type { Role } from "../metrics/field.js";
import { totalOf } from "../metrics/table.js";
import { own } from "../support/records.js";
import { mix } from "../text/bytes.js";
import type { Fingerprint, InputInfo, MeasuredRows, Measurement, MetricInfo } from "./run.js";

export const inputsWithRole = ({ inputs }: { inputs: readonly InputInfo[] }, role: Role): string[] =>
  inputs.flatMap((input) => (input.role === role ? input.name : []));

function sumOfDigests(digests: Uint32Array, others: readonly Uint32Array[]): number {
  let sum = 0;
  for (let row = 0; row < digests.length; row++) {
    let hash = mix(digests[row], 0);
    for (let at = 0; at < others.length; at++) hash = mix(hash, others[at][row]);
    sum = (sum + hash) | 0;
  }
  return sum >>> 0;
}

/** Each row's digests are mixed with its first reference's, so that a text that moves to another row shows. */
function fingerprintOf(metric: Pick<MetricInfo, "inputs">, digests: MeasuredRows["digests"]): Fingerprint | undefined {
  const digested = (role: Role): string[] => inputsWithRole(metric, role).filter((name) => own(digests, name));
  const [first, ...more] = digested("reference");
  const systems = digested("system").map((name) => digests[name]);
  if (first === undefined) return undefined;
  return {
    references: sumOfDigests(digests[first], []),
    ...(systems.length > 0 && { hypotheses: sumOfDigests(digests[first], systems) }),
    ...Object.fromEntries(more.map((name) => [`input ${name}`, sumOfDigests(digests[first], [digests[name]])])),
  };
}

/** Fills in what follows from the rows. */
export function measurementOf(
  metric: Pick<MetricInfo, "inputs">,
  known: Pick<Measurement, "testSet" | "scores" | "rates" | "doubts">,
  rows: MeasuredRows,
): Measurement {
  const { utterances, table, digests } = rows;
  return {
    ...known,
    size: utterances.ids.size,
    totals: table && totalOf(table),
    fingerprint: fingerprintOf(metric, digests),
    rows,
  };
}
