export const REPORT_FORMAT = 1;
export const STATE_FORMAT = 2;
/** The first line of a state file, up to its format number. */
export const SIGNATURE = "speech-measure state ";

function writeVarints(values: Uint32Array, bytes: Uint8Array): number {
  let at = 0;
  for (let index = 0; index < values.length; index++) {
    let value = values[index];
    for (; value >= 0x80; value >>>= 7) bytes[at++] = value | 0x80;
    bytes[at++] = value;
  }
  return at;
}

/** Unsigned LEB128: most counts take one byte. */
export function encodeVarints(values: Uint32Array): Uint8Array {
  // Pages that stay unwritten cost nothing.
  const bytes = new Uint8Array(5 * values.length);
  return bytes.subarray(0, writeVarints(values, bytes));
}

/** Undefined unless the bytes hold exactly `count` values. */
export function decodeVarints(bytes: Uint8Array, count: number): Uint32Array | undefined {
  if (count > bytes.length) return undefined;
  const values = new Uint32Array(count);
  let at = 0;
  for (let index = 0; index < count; index++) {
    let value = 0;
    let shift = 0;
    for (; bytes[at] >= 0x80; shift += 7) value |= (bytes[at++] & 0x7f) << shift;
    values[index] = value | (bytes[at++] << shift);
  }
  return at === bytes.length ? values : undefined;
}

export const rawBytes = (values: Uint32Array | Float64Array): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

export const reportJson = (report: object): string => `${JSON.stringify(report, undefined, 2)}\n`;
