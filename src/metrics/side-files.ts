// The files that hold transcript text for one metric on one test set. `stem` is the entry's.

/** The alignments, for people. */
export const alignmentFile = (stem: string): string => `${stem}_alignment`;
/** The alignments in the form that explanations and the page read. */
export const editsFile = (stem: string): string => `${stem}_edits.bin`;
/** For a metric that does not align: what explanations and the page show of each row. */
export const detailsFile = (stem: string): string => `${stem}_details.jsonl`;

export const sideFiles = (stem: string): string[] => [alignmentFile(stem), editsFile(stem), detailsFile(stem)];

/** Whether a later run reads a file of this name. */
export const isStoredSideFile = (name: string): boolean =>
  name.endsWith(editsFile("")) || name.endsWith(detailsFile(""));

/** ESPnet's name for an artifact. An entry with a `name` puts that in front, so that two of one class do not collide. */
export const artifactFile = (stem: string, usualStem: string, name: string): string =>
  stem === usualStem ? name : `${stem}_${name}`;
