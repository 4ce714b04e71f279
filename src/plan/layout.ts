/** The names of the files that a run writes, from its output folder. */
export const METRICS_FILE = "metrics.json";
export const REPORT_FILE = "report.json";
export const PAGE_FILE = "report.html";
/** Every page of ours has this near its top. */
export const PAGE_MARK = '<meta name="generator" content="speech-measure">';
/** States, settings and per-utterance counts. It holds no transcript text. */
export const STATE_FILE = "measure-state.bin";
/** The states that hold text, kept apart so that they can be left behind. */
export const TEXT_STATE_FILE = "measure-text.json";
