import { isSameFile } from "../support/disk.js";

/** Where one column of a test set is read. The path is absolute. */
export type Source =
  | { format: "scp" | "trn"; path: string }
  /** JSON Lines, CSV or TSV. A Kaldi data directory is planned as its `scp` files. */
  | { format: "manifest"; path: string; column: string };

const columnIn = (source: Source): string | undefined => ("column" in source ? source.column : undefined);

export const isSameSource = (a: Source, b: Source): boolean => a.path === b.path && columnIn(a) === columnIn(b);

/** The same, also where a link leads from one to the other. */
export const leadsToSameSource = (a: Source, b: Source): boolean =>
  columnIn(a) === columnIn(b) && isSameFile(a.path, b.path);
