import { join } from "node:path";
import {
  CLASS_METRICS,
  CLASSES,
  emotions,
  madeUpTrials,
  meetings,
  realTrials,
  TRANSLATION_METRICS,
  TRIAL_METRICS,
  translations,
} from "./task-data.js";
import { CLI, OUT, type Race, stage, type Workload, workload } from "./workloads.js";

const against = (peer: string, folder: string, metrics: object[], ...more: string[]): Race => ({
  ours: stage(folder, undefined, { metrics }),
  peer: [peer, join(folder, "test"), ...more],
});

function onMeetings(metric: string, ending: string, estimate?: Race["estimate"]): Race {
  const folder = join(meetings(1), "test");
  const files = ["ref", "hyp"].map((side) => join(folder, `${side}.${ending}`));
  return {
    ours: [CLI, "score", ...files, "--metrics", metric, "--output_dir", OUT],
    peer: ["pyannote", folder],
    estimate,
  };
}

export const TASK_WORKLOADS: Workload[] = [
  workload("6,058 sentences, BLEU + chrF + TER", 2, () => against("sacrebleu", translations(1), TRANSLATION_METRICS)),
  workload("5,473 labels, five metrics", 2, () => against("sklearn", emotions(1), CLASS_METRICS, CLASSES)),
  workload("301,015 labels, five metrics", 2, () => against("sklearn", emotions(55), CLASS_METRICS, CLASSES)),
  workload("76,048 trials, EER + minDCF", 2, () => against("sklearn", realTrials(), TRIAL_METRICS)),
  workload("1 million trials, EER + minDCF", 2, () => against("sklearn", madeUpTrials(1_000_000), TRIAL_METRICS)),
  // meeteval is not among the peers. On one machine it took 2.3 s and 2.7 s where pyannote took 3.5 s.
  workload("AMI, cpWER", 8, () => onMeetings("cpwer", "stm", { of: "meeteval", factor: 2.3 / 3.5 })),
  workload("AMI, tcpWER", 8, () => onMeetings("tcpwer", "stm", { of: "meeteval", factor: 2.7 / 3.5 })),
  workload("AMI, DER", 20, () => onMeetings("der", "rttm")),
];
