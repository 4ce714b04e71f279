import type { TextColumn } from "./column.js";
/** The row has a control character, or a space that is doubled or at an end. */
export declare const ODD_SPACING = 1;
export declare const BEYOND_ASCII = 2;
/** What one pass over a column's bytes tells about each row. */
export interface Survey {
    column: TextColumn;
    /** Right for rows whose words are set apart by single spaces. */
    words: Int32Array;
    characters: Int32Array;
    /** Stored in baselines: to change the hash is to change their format. */
    digests: Uint32Array;
    flags: Uint8Array;
    /** Has every flag that any row has. */
    anyFlags: number;
}
/** Rows that are the same in `like` are not scanned again. */
export declare function survey(column: TextColumn, like?: TextColumn): Survey;
