import type { BuiltInName, MetricPlan } from "./plan.js";

/** What follows from a metric's class alone. */
export type Identity = Pick<MetricPlan, "key" | "name" | "stem" | "target">;

const CURRENT = "espnet3.systems.esp2_asr.metrics";
export const OLDER = "espnet3.systems.asr.metrics";

const STEMS: Record<BuiltInName, string> = {
  WER: "wer",
  CER: "cer",
  TER: "ter",
  KeywordWER: "keyword_wer",
  MixedErrorRate: "mer",
  Command: "command",
};

const isEspnets = (name: BuiltInName): boolean => name === "WER" || name === "CER" || name === "TER";

function builtInIdentity(name: BuiltInName, espnetPackage: string = CURRENT): Identity {
  const stem = STEMS[name];
  const key = isEspnets(name) ? `${espnetPackage}.${stem}.${name}` : `speech_measure.${name}`;
  return { key, name, stem, target: { builtIn: name } };
}

/** Each spelling of `_target_`. The whole path counts: ESPnet has unrelated classes that are also named WER and TER. */
export const BUILT_IN_TARGETS: ReadonlyMap<string, Identity> = new Map(
  (Object.keys(STEMS) as BuiltInName[]).flatMap((name) => {
    const [current, older] = [builtInIdentity(name), builtInIdentity(name, OLDER)];
    const short = isEspnets(name) ? [name, `${current.stem}.${name}`] : [name];
    return [...[...short, current.key].map((spelling) => [spelling, current] as const), [older.key, older] as const];
  }),
);

/** A built-in metric that no config describes. */
export function builtInMetric(
  name: BuiltInName,
  inputs: Record<string, string>,
  origin: string,
  options: MetricPlan["options"] = {},
): MetricPlan {
  return { ...builtInIdentity(name), options, inputs, origin };
}

/** The options of built-in metrics that are paths, whether or not anything is there yet. */
export const FILE_OPTIONS = ["bpemodel", "keywords_file"];
export const PATH_OPTIONS = [...FILE_OPTIONS, "cwd"];
