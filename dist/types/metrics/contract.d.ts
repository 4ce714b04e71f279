import { Field } from "./field.js";
/** Columns of equal length, by input. Name the text inputs, or give each input its type: `Batch<{ score: number }>`. */
export type Batch<Inputs extends string | object = string> = [Inputs] extends [string] ? {
    [Name in Inputs & string]: string[];
} : {
    [Name in keyof Inputs]: NonNullable<Inputs[Name]>[];
};
export type Scores = Record<string, number>;
export interface Contract {
    readonly inputs: readonly Field[];
    readonly outputs: readonly Field[];
}
export declare function checkDeclaration(owner: string, { inputs, outputs }: Partial<Contract>): Contract;
/** Checks the names in a binding or a batch against the declared inputs. */
export declare function checkInputNames(owner: string, inputs: readonly Field[], given: readonly string[]): void;
export declare function checkBatch(owner: string, inputs: readonly Field[], batch: Record<string, unknown>): void;
/** Outputs beyond the declared ones pass, as in ESPnet3. */
export declare function checkScores(owner: string, outputs: readonly Field[], result: unknown): Scores;
