import { cpSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { Checkout } from "../baseline/checkout.js";
import { configAt, type EarlierConfig, formerPath } from "../baseline/config-at-commit.js";
import type { Yardstick } from "../baseline/yardstick.js";
import { STATE_FILE } from "../plan/layout.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import type { Plan } from "../plan/plan.js";
import { dataFiles } from "../plan/sources.js";
import { exists, isFile, isFolder, isInside, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { git, gitText } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import type { CoreOptions } from "./inputs.js";
import { type Step, scratchFolder } from "./step.js";

function hypothesisFiles(plan: Plan): string[] {
  if (plan.given) return dataFiles(plan);
  const bindings = plan.metrics.flatMap(({ inputs }) => inputs?.hyp ?? []);
  const files = plan.testSets.flatMap(({ sources }) => bindings.flatMap((name) => sources.get(name)?.path ?? []));
  return files.length > 0 ? [...new Set(files)] : dataFiles(plan);
}

/** Whether the hypotheses come from the checkout, and not from a step of the job. */
export function scoresCommittedFiles(plan: Plan, host: Host): boolean {
  const files = hypothesisFiles(plan);
  if (files.length === 0 || !files.every(isFile)) return false;
  const paths = files.map((file) => realpathSync(file));
  const isTracked = git(host, ["ls-files", "--error-unmatch", "--", ...paths]).ok;
  return isTracked && gitText(host, ["status", "--porcelain", "--", ...paths]) === "";
}

/** The recipe as the base commit has it. Only configs are read, and no code is run. The commit has to be fetched first. */
export class RecipeAtBase {
  /** Undefined where the commit has no such configs, or they cannot be read. */
  readonly config: EarlierConfig | undefined;
  readonly isUnreadable: boolean;
  private readonly found: EarlierConfig | InputError | undefined;
  private readonly checkout: Checkout;

  constructor(
    private readonly step: Step,
    private readonly commit: string,
    { expDir }: CoreOptions,
    private readonly today: Plan | MetricsConfig,
  ) {
    this.checkout = new Checkout(step.host, commit, scratchFolder(step));
    const inferenceDir = "testSets" in today ? today.inferenceDir : undefined;
    const found = configAt(this.checkout, today.configFiles, { inferenceDir, expDir }, step.host);
    this.found = found;
    this.isUnreadable = found instanceof InputError;
    this.config = found instanceof InputError ? undefined : found;
  }

  async yardstick(): Promise<Yardstick> {
    return (await import("../baseline/commit-yardstick.js")).yardstickAt(
      this.checkout,
      this.found,
      this.step.host.root,
      this.today,
    );
  }

  /** Whether the base has hypotheses where its own configs put them. */
  hasHypothesesOf(plan: Plan): boolean {
    const { checkout } = this;
    const hasFile = (path: string): boolean => {
      checkout.copy([path]);
      return isFile(checkout.placeOf(path));
    };
    // Given references must be there too. Were today's borrowed, an edit to them would not show.
    if (plan.given) {
      const { hyp, ref = hyp } = plan.given;
      return [hyp, ref].every(({ path }) => hasFile(path) || checkout.filesUnder(path).length > 0);
    }
    return hypothesisFiles(plan).some((today) => hasFile(formerPath(today, plan, this.config)));
  }

  /** Where to find a baseline's folder or file as the base has it. Undefined if that is nowhere. */
  baselineAt(typed: string): string | undefined {
    const { checkout } = this;
    const { host } = this.step;
    const path = pathFrom(host.root, typed);
    // A report is read with the rows that lie beside it.
    const parts = isFolder(path) ? [path] : [path, join(dirname(path), STATE_FILE)];
    if (!parts.some((part) => this.isChangedAt(part))) return typed;
    checkout.copy([...parts, ...checkout.filesUnder(path).map((name) => join(path, name))]);
    // What an earlier step downloaded there is not the pull request's doing.
    const untracked = gitText(host, ["ls-files", "--others", "-z", "--", ...parts])?.split("\0") ?? [];
    for (const file of untracked.map((name) => join(host.root, name)).filter(isFile)) {
      cpSync(file, checkout.placeOf(file), { force: false, dereference: true });
    }
    return [checkout.placeOf(path)].find(exists);
  }

  /** Whether the checkout's commit has other files at this path than the base. */
  private isChangedAt(path: string): boolean {
    const { host } = this.step;
    const top = gitText(host, ["rev-parse", "--show-toplevel"]) ?? host.root;
    const places = [
      join(realpathSync(host.root), shownPath(host.root, path)),
      ...(exists(path) ? [realpathSync(path)] : []),
    ];
    const inside = places.filter((place) => isInside(top, place));
    return inside.length > 0 && !git(host, ["diff", "--quiet", this.commit, "HEAD", "--", ...inside]).ok;
  }
}
