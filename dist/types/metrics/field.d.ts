/** What an element of a column must be, by kind. Audio is a path. */
export declare const KINDS: {
    readonly text: (value: unknown) => boolean;
    readonly audio: (value: unknown) => boolean;
    readonly number: (value: unknown) => boolean;
    readonly segments: (value: unknown) => boolean;
};
export type FieldKind = keyof typeof KINDS;
export interface FieldOptions {
    /** For people. The default is the name with spaces and a capital. */
    label?: string;
    /** An input that need not be bound. */
    optional?: boolean;
    /** For audio. */
    channels?: number;
    /** For an output: which way is an improvement. Without it, a regression gate counts a change either way. */
    higherIsBetter?: boolean;
}
/** A metric's declaration of one input or output. */
export declare class Field {
    readonly name: string;
    readonly kind: FieldKind;
    readonly label: string;
    readonly optional: boolean;
    readonly channels: number | undefined;
    readonly higherIsBetter: boolean | undefined;
    constructor(name: string, kind: FieldKind, { label, optional, channels, higherIsBetter }?: FieldOptions);
}
