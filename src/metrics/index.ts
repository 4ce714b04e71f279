// What a custom metric gets when it imports "speech-measure".
export { MetricContractError } from "../support/errors.js";
export { BaseMetric } from "./base-metric.js";
export { Command, type CommandOptions } from "./command.js";
export type { Batch, Scores } from "./contract.js";
export { CER, type CEROptions } from "./error-rates/cer.js";
export type { ErrorRateOptions } from "./error-rates/error-rate.js";
export { KeywordWER, type KeywordWEROptions } from "./error-rates/keyword-wer.js";
export { MixedErrorRate } from "./error-rates/mixed-error-rate.js";
export { TER, type TEROptions } from "./error-rates/ter.js";
export { WER } from "./error-rates/wer.js";
export { Field, type FieldKind, type FieldOptions, type Segment } from "./field.js";
export { type ClassListOptions, MacroF1, UA, WA } from "./labels/classification.js";
export { IntentAccuracy, type IntentAccuracyOptions } from "./labels/intent-accuracy.js";
export { Accuracy, ClassificationReport, type LanguageIdOptions } from "./labels/language-id.js";
export { CpCER, CpWER, TcpCER, type TcpOptions, TcpWER } from "./meetings/cpwer.js";
export { CtmWER, type CtmWEROptions } from "./meetings/ctm-wer.js";
export { DER, type DEROptions } from "./meetings/der.js";
export { UtteranceGroupCpWER } from "./meetings/groups/cpwer.js";
export { UtteranceGroupDER } from "./meetings/groups/der.js";
export { UtteranceGroupSpeakerCountAccuracy } from "./meetings/groups/speaker-count.js";
export { UtteranceGroupWER } from "./meetings/groups/wer.js";
export { SegmentWER, type SegmentWEROptions } from "./meetings/segment-wer.js";
export type { ByteBatch, Doubt, InputPaths } from "./metric.js";
export {
  type AlignmentStep,
  align,
  type CharacterRateOptions,
  cer,
  cleaner,
  type TextOptions,
  wer,
} from "./plain/functions.js";
export { AUC, type ClassScoreOptions, MAP } from "./ranking/class-scores.js";
export { EER } from "./ranking/eer.js";
export { MinDCF, type MinDCFOptions } from "./ranking/min-dcf.js";
export type { Counts, Rate } from "./rate.js";
export { RowMetric, type Sums } from "./row-metric.js";
export type { Sink, UpdateContext } from "./sink.js";
export { RTFx } from "./speed/rtfx.js";
export type { State, StateHandle } from "./state.js";
export type { RowTable, Totals } from "./table.js";
export type { Row } from "./table-metric.js";
export type { TagOptions } from "./tagged/tag-remover.js";
export { TaggedCER, TaggedTER, TaggedWER } from "./tagged/tagged-error-rates.js";
export { exampleOf } from "./tallies.js";
export { BLEU, type BLEUOptions } from "./translation/bleu.js";
export { ChrF } from "./translation/chrf.js";
export { TranslationEditRate } from "./translation/translation-edit-rate.js";
export type { TranslationOptions } from "./translation/translation-metric.js";
export { WeightedMetric } from "./weighted-metric.js";
