import { BaseMetric, type InputPaths } from "./base-metric.js";
import { type Scores } from "./contract.js";
import { type FieldKind } from "./field.js";
export interface CommandOptions {
    /** The program and its arguments, in which `{ref}` and the like stand for the inputs' paths. */
    command: readonly (string | number)[];
    /** The names of the inputs, or a kind for each. In a config, those under the entry's `inputs:` by default. */
    inputs?: readonly string[] | Record<string, FieldKind>;
    /** The names of the outputs, or for each which way is better. */
    outputs: readonly string[] | Record<string, "higher" | "lower">;
    /** In seconds. */
    timeout?: number;
    /** Where the program runs. In a config, the recipe root by default. */
    cwd?: string;
}
/** Runs a program on the input files, and reports the numbers that it prints as JSON. */
export declare class Command extends BaseMetric {
    #private;
    constructor(options: CommandOptions);
    update(): void;
    compute(): Scores;
    call(data: InputPaths, testName: string): Promise<Scores>;
}
