import { expect, it } from "vitest";
import { casesIn, runCase } from "../support/cases.js";

/** A case must end as it should for its own reason, and not for some other fault. */
const REASONS: Record<string, string> = {
  "--exp_dir is ignored": "--exp_dir cannot move it",
  "--inference_config is ignored": "--inference_config cannot move it",
  "--inference_dir drops the recipe's gates": "Scored: new (1 utterance), with conf/metrics.yaml",
  "the same with --no_config": "Scored: new (1 utterance), with no config",
  "two candidate hypothesis files": "Both e/t/hyp.scp and e/t/text.scp",
  "a shard is stale": "are not those of its t/hyp.scp",
  "a shard is missing": "--shards",
  "no shard has a configured test set": "No shard has the test set hard",
  "a test set leaves the config": "test set hard is in the baseline",
  "the keyword list is edited": "(keywords_file)",
  "a truncated run under a limit": "(199 removed)",
  "one long reference is edited": "(1 edited)",
  "the same, accepted": "Accepted:",
  "an utterance is added": "Passed:",
  "the hypotheses are bound to the references": "the same place",
  "the hypotheses are a copy of the references": "no error at all",
  "a small set may be perfect": "Passed:",
  "a named baseline is unusable, outside CI": "(clean_types)",
  "noise excuses a rise of two fifths": "noise excuses no more than",
  "a limit of 0 hides an error by rounding": "above the limit of 0",
  "a custom metric's labels are edited": '{ role: "system" }',
  "the audio gets worse under the same path": "fell by 3",
  "update is an async field": "cannot be async",
  "hidden text in a crash": "hidden with the transcripts",
  "untracked text in the log of any CI": "Transcript text is hidden",
  "a secret in a Command's error": "exit status 3",
};

it.each(casesIn("gate-cases.jsonl").map((each) => [each.name, each]))("%s", (name, given) => {
  // This case makes its baseline with the very gate that is refused.
  const mayRefuse = name === "a custom metric's labels are edited";
  const { printed } = runCase(mayRefuse ? { ...given, before: [], args: given.before[0] } : given);
  expect(printed).toContain(REASONS[name]);
});
