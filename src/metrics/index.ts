// What a custom metric gets when it imports "speech-measure".
export { BaseMetric, type InputPaths } from "./base-metric.js";
export { Command, type CommandOptions } from "./command.js";
export type { Batch, Scores } from "./contract.js";
export type { Counts } from "./counts.js";
export { CER, type CEROptions } from "./error-rates/cer.js";
export type { ErrorRateOptions } from "./error-rates/error-rate.js";
export { KeywordWER, type KeywordWEROptions } from "./error-rates/keyword-wer.js";
export { MixedErrorRate } from "./error-rates/mixed-error-rate.js";
export { TER, type TEROptions } from "./error-rates/ter.js";
export { WER } from "./error-rates/wer.js";
export { MetricContractError } from "./errors.js";
export { Field, type FieldKind, type FieldOptions } from "./field.js";
export type { Sink, UpdateContext } from "./sink.js";
export type { State, StateHandle } from "./state.js";
