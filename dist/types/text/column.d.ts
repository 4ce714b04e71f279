/** What a column is made of. It can cross to another thread. */
export interface ColumnData {
    /** Valid UTF-8 within each row, and at least `SLACK` bytes longer than the last one needs. */
    bytes: Uint8Array;
    starts: Int32Array;
    ends: Int32Array;
}
/** Rows of text, held as ranges of UTF-8 so that scoring them decodes nothing. */
export declare class TextColumn implements ColumnData {
    readonly bytes: Uint8Array;
    readonly view: DataView;
    readonly starts: Int32Array;
    readonly ends: Int32Array;
    readonly length: number;
    private derived;
    constructor({ bytes, starts, ends }: ColumnData);
    static from(texts: readonly string[] | TextColumn): TextColumn;
    /** A column whose rows are these texts, and which remembers them. */
    static keeping(texts: readonly string[]): TextColumn;
    at(row: number): string;
    strings(): readonly string[];
    /** Computes something once for all the metrics that read this column. */
    derive<T>(key: unknown, make: (column: TextColumn) => T): T;
    slice(from: number, to: number): TextColumn;
    /** The stretch of the buffer that the rows take, if they are in order and make up at least half of it. */
    span(): [start: number, end: number] | undefined;
    /** The same rows, in order, in a buffer of their own. */
    packed(allocate?: (size: number) => Uint8Array): ColumnData;
    /** A copy in which some rows have another text. */
    with(replacements: ReadonlyMap<number, string>): TextColumn;
}
export declare class ColumnBuilder {
    private readonly writer;
    private readonly bounds;
    constructor(capacity?: number);
    get byteLength(): number;
    addRow(column: TextColumn, row: number): void;
    addText(text: string): void;
    append(column: TextColumn): void;
    data(): ColumnData;
    private endRow;
}
