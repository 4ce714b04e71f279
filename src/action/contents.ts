import { isStoredSideFile } from "../metrics/side-files.js";
import { METRICS_FILE, PAGE_FILE, REPORT_FILE, STATE_FILE, TEXT_STATE_FILE } from "../plan/layout.js";
import { MAX_STORED_BYTES } from "../run/stored/read.js";
import type { FileLimits } from "./github/unpack.js";
import { ORIGIN_FILE } from "./origin.js";

// What goes into an artifact, and what is taken out of one. Names have forward slashes.

const WITHOUT_TEXT = [METRICS_FILE, REPORT_FILE, STATE_FILE, PAGE_FILE];
/** One such path would fail the whole upload. Explanations of that test set do without the old text. */
const REFUSED_IN_PATHS = /[":<>|*?\r\n]/;

const DESCRIPTIONS = new Map([
  [ORIGIN_FILE, 1 << 20],
  [METRICS_FILE, 16 << 20],
  [REPORT_FILE, 16 << 20],
]);

const isStoredText = (name: string): boolean =>
  name === TEXT_STATE_FILE || (name.split("/").length === 2 && isStoredSideFile(name));

export const isUploaded = (name: string, showsTranscripts: boolean): boolean =>
  WITHOUT_TEXT.includes(name) || (showsTranscripts && isStoredText(name) && !REFUSED_IN_PATHS.test(name));

/** Enough for a comment. */
export const reportFiles: FileLimits = (name) => DESCRIPTIONS.get(name);

/** Enough for a baseline or a shard. */
export const storedFiles: FileLimits = (name) =>
  name === STATE_FILE || isStoredText(name) ? MAX_STORED_BYTES : reportFiles(name);
