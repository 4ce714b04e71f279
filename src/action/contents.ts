import { editsFile, METRICS_FILE, PAGE_FILE, REPORT_FILE, STATE_FILE, TEXT_STATE_FILE } from "../config/layout.js";
import { MAX_STORED_BYTES } from "../measure/stored/read.js";
import type { FileLimits } from "./github/unpack.js";
import { ORIGIN_FILE } from "./origin.js";

// What goes into an artifact, and what is taken out of one.

/** All that is uploaded while transcripts are hidden. Any other file, a custom metric's too, may hold text. */
export const FILES_WITHOUT_TEXT = [METRICS_FILE, REPORT_FILE, STATE_FILE, PAGE_FILE];

const DESCRIPTIONS = new Map([
  [ORIGIN_FILE, 1 << 20],
  [METRICS_FILE, 16 << 20],
  [REPORT_FILE, 16 << 20],
]);

/** Enough for a comment. */
export const reportFiles: FileLimits = (name) => DESCRIPTIONS.get(name);

/** Enough for a baseline or a shard. */
export const storedFiles: FileLimits = (name) => {
  const isEdits = name.split("/").length === 2 && name.endsWith(editsFile(""));
  return isEdits || name === STATE_FILE || name === TEXT_STATE_FILE ? MAX_STORED_BYTES : reportFiles(name);
};
