import type { Role } from "../metrics/field.js";
import { REVISED } from "../metrics/revised.js";
import { totalOf } from "../metrics/table.js";
import { own } from "../support/records.js";
import { mix } from "../text/bytes.js";
import type { Fingerprint, InputInfo, MeasuredRows, Measurement, MetricInfo } from "./run.js";

export const inputsWithRole = ({ inputs }: { inputs: readonly InputInfo[] }, role: Role): string[] =>
  inputs.flatMap((input) => (input.role === role ? input.name : []));

function mixRows(hashes: Int32Array, digests: Int32Array): number {
  let sum = 0;
  for (let row = 0; row < hashes.length; row++) {
    hashes[row] = mix(hashes[row], digests[row]);
    sum = (sum + hashes[row]) | 0;
  }
  return sum;
}

/** V8 holds the upper half of the unsigned numbers as floats. */
const signed = ({ buffer, byteOffset, length }: Uint32Array): Int32Array => new Int32Array(buffer, byteOffset, length);

/** Mixes more digests into each row's hash, in place, and returns the sum of the hashes. */
const mixIn = (hashes: Uint32Array, digests: Uint32Array = new Uint32Array(hashes.length)): number =>
  mixRows(signed(hashes), signed(digests)) >>> 0;

/** Each row's digests are mixed with its first reference's, so that a text that moves to another row shows. */
function fingerprintOf(metric: Pick<MetricInfo, "inputs">, digests: MeasuredRows["digests"]): Fingerprint | undefined {
  const digested = (role: Role): string[] => inputsWithRole(metric, role).filter((name) => own(digests, name));
  const [first, ...more] = digested("reference");
  const systems = digested("system").map((name) => digests[name]);
  if (first === undefined) return undefined;
  const hashes = digests[first].slice();
  const references = mixIn(hashes, digests[REVISED]);
  const others = more.map((name) => [`input ${name}`, mixIn(hashes.slice(), digests[name])]);
  const hypotheses = systems.map((system) => mixIn(hashes, system)).at(-1);
  return { references, ...(hypotheses !== undefined && { hypotheses }), ...Object.fromEntries(others) };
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
