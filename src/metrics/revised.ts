/**
 * The name, among a measurement's digests, of a 1 for each row that is scored by a rule newer than format 1.
 * Such a rule depends on the row's references, so no setting can show it, and to raise the metric's version would
 * void every older baseline. A row whose mark differs from the baseline's counts as edited. With no such row, it is absent.
 */
export const REVISED = "revised rows";

/** The tally of the rows that format 1 stored. Which of them a newer rule would score is not known. */
export const FORMAT_1_ROWS = "format1Rows";
