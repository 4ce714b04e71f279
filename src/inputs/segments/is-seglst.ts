import { closeSync, openSync, readSync } from "node:fs";
import { isFile } from "../../support/disk.js";
import { endingOf, isGzip } from "../endings.js";

const START_BYTES = 1 << 20;

function startOf(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(START_BYTES);
    const start = bytes.subarray(0, readSync(file, bytes, 0, isGzip(path) ? START_BYTES >> 5 : START_BYTES, 0));
    if (!isGzip(path)) return start;
    const { gunzipSync, constants } = process.getBuiltinModule("node:zlib");
    return gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH });
  } finally {
    closeSync(file);
  }
}

/** Whether a `.json` file is a list with SegLST's keys, and so no table. Its reader reports a file that cannot be read. */
export function isSeglst(path: string): boolean {
  if (endingOf(path) !== ".json" || !isFile(path)) return false;
  try {
    const text = startOf(path).toString();
    return /^\s*\[/.test(text) && /"session_id"\s*:/.test(text) && /"(?:words|start_time)"\s*:/.test(text);
  } catch {
    return false;
  }
}
