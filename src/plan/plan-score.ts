import type { GivenFiles } from "../inputs/given/files.js";
import { pathFrom } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { flagPolicy } from "./flag-policy.js";
import { GIVEN_OUTPUT_DIR, givenFiles, planGiven } from "./given-files.js";
import { bindingsFor, metricFlags, planWithFlags } from "./metric-flags.js";
import type { MeasureOptions } from "./options.js";
import type { MetricPlan, Plan, Policy, Provenance } from "./plan.js";
import { builtInOf } from "./targets.js";

// A plan that takes no config to make. A small run starts sooner without the code that reads one.

/** What is scored, and where the results go. */
export type Placed = Pick<Plan, "inferenceDir" | "label" | "outputDir" | "testSets" | "metrics" | "given">;

export function onGivenFiles(files: GivenFiles, plans: MetricPlan[], options: MeasureOptions, root: string): Placed {
  const metrics = plans.map((plan) => {
    const builtIn = builtInOf(plan);
    return plan.inputs || !builtIn ? plan : { ...plan, inputs: bindingsFor(builtIn) };
  });
  return { ...planGiven(files, root), outputDir: pathFrom(root, options.outputDir ?? GIVEN_OUTPUT_DIR), metrics };
}

/** Adds what follows from the options alone. */
export function completed(part: Placed & Provenance & { policy: Policy }, options: MeasureOptions, host: Host): Plan {
  host.redactor.reveal([...part.testSets, ...part.metrics].map(({ name }) => name));
  return {
    ...part,
    root: host.root,
    missing: options.missing,
    flags: metricFlags(options),
    partial: options.partial ?? false,
    alignments: !options.noAlignments,
    html: options.html ?? false,
    threads: options.threads,
  };
}

/** What `planMeasure` gives for these parsed options with `noConfig`. */
export function planScore(options: MeasureOptions & { hyp: string }, host: Host): Plan {
  const files = givenFiles(options, host.root);
  const metrics = planWithFlags(undefined, metricFlags(options), () => undefined, undefined, files);
  const placed = onGivenFiles(files, metrics, options, host.root);
  return completed(
    { ...placed, policy: flagPolicy(options), configFiles: [], metricsConfig: undefined },
    options,
    host,
  );
}
