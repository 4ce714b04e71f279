import { type BaseMetric, CER, Command, KeywordWER, MixedErrorRate, TER, WER } from "../metrics/index.js";
import type { BuiltInName } from "../plan/plan.js";

export type MetricClass = new (options: never) => BaseMetric;

const BUILT_INS: Record<BuiltInName, MetricClass> = { WER, CER, TER, KeywordWER, MixedErrorRate, Command };

export const BUILT_IN_NAMES = Object.keys(BUILT_INS) as BuiltInName[];

/** The constructor checks the options. */
export const makeBuiltIn = (name: BuiltInName, options: object): BaseMetric => new BUILT_INS[name](options as never);
